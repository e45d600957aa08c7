import type { Metadata } from "next";
import { cache, type ReactNode } from "react";
import { PipelineFrame } from "@/components/editor/header/pipeline-frame";
import { SessionProvider } from "@/components/editor/session";
import { currentActor, orNotFound } from "@/server/accounts/current";
import { contracts } from "@/server/contracts";
import { validate } from "@/server/graph/validate";
import { getPipeline } from "@/server/pipelines/get";
import { getReferences } from "@/server/pipelines/get-references";

interface Route {
  params: Promise<{ id: string }>;
}

const load = cache(async (id: string) => orNotFound(getPipeline(await currentActor(), { id })));

export async function generateMetadata({ params }: Route): Promise<Metadata> {
  return { title: (await load((await params).id)).name };
}

export default async function PipelineLayout({ params, children }: Route & { children: ReactNode }) {
  const { id } = await params;
  const actor = await currentActor();
  const [pipeline, references] = await Promise.all([load(id), orNotFound(getReferences(actor, { id }))]);
  return (
    <SessionProvider
      key={id}
      pipeline={pipeline}
      references={references}
      contracts={contracts()}
      problems={validate(pipeline.document, contracts(), references)}
    >
      <PipelineFrame>{children}</PipelineFrame>
    </SessionProvider>
  );
}
