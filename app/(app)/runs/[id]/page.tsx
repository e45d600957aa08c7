import type { Metadata } from "next";
import { shortId } from "@/components/runs/format";
import { RunPage } from "@/components/runs/run-page";
import { currentActor, orNotFound } from "@/server/accounts/current";
import { contracts } from "@/server/contracts";
import { getRunDocument } from "@/server/runs/get-document";

interface Route {
  params: Promise<{ id: string }>;
}

export async function generateMetadata({ params }: Route): Promise<Metadata> {
  return { title: `Run ${shortId((await params).id)}` };
}

export default async function TracePage({ params }: Route) {
  const { id } = await params;
  const walked = await orNotFound(getRunDocument(await currentActor(), { id }));
  return <RunPage key={id} id={id} contracts={contracts()} {...walked} />;
}
