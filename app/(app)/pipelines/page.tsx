import type { Metadata } from "next";
import { FirstPipeline } from "@/components/pipelines/first-pipeline";
import { NewPipeline } from "@/components/pipelines/new-pipeline";
import { PipelineList } from "@/components/pipelines/pipeline-list";
import type { TemplateCard } from "@/components/pipelines/template-cards";
import { Page } from "@/components/ui/page";
import { currentActor, orNotFound } from "@/server/accounts/current";
import { listModels } from "@/server/agents/models/list";
import { contracts } from "@/server/contracts";
import { contractOf } from "@/server/graph/walk-fields";
import { listPipelines } from "@/server/pipelines/list";
import { listTemplates } from "@/server/pipelines/list-templates";
import { needsModel } from "@/server/pipelines/templates/template";

export const metadata: Metadata = { title: "Pipelines" };

type Listed = Awaited<ReturnType<typeof listTemplates>>["items"][number];

function cardOf(
  { id, name, summary, supply = [], needsPro, document }: Listed,
  hasModel: boolean,
): TemplateCard {
  const used = new Set(document.nodes.map((node) => contractOf(contracts(), node)));
  const steps = [...used].filter((contract) => contract !== undefined);
  return {
    id,
    name,
    summary,
    needsPro,
    supply: needsModel({ document }) ? ["a model", ...supply] : supply,
    lacksModel: !hasModel && needsModel({ document }),
    steps: steps.map(({ title, icon, category }) => ({ title, icon, category })),
  };
}

export default async function PipelinesPage(props: {
  searchParams: Promise<{ search?: string; cursor?: string }>;
}) {
  const actor = await currentActor();
  const { search, cursor } = await props.searchParams;
  const page = await orNotFound(listPipelines(actor, { search, cursor }));
  const { items } = await listTemplates(actor, {});
  const hasModel = !actor.support && (await listModels(actor, { limit: 1 })).items.length > 0;
  const templates = items.map((template) => cardOf(template, hasModel));
  const receivers = contracts().receivers.map(({ kind, title, icon }) => ({ kind, title, icon }));
  const hasNone = page.items.length === 0 && !search && !cursor;

  return (
    <Page title="Pipelines" actions={<NewPipeline templates={templates} />}>
      {hasNone ? (
        <FirstPipeline templates={templates} />
      ) : (
        <PipelineList page={page} search={search ?? ""} paged={cursor !== undefined} receivers={receivers} />
      )}
    </Page>
  );
}
