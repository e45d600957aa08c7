import { z } from "zod";
import { pagingFields } from "@/server/access/paging";
import { contracts } from "@/server/contracts";
import { stringifyJson } from "@/server/expressions/json";
import { describeType } from "@/server/expressions/type-rules";
import { Refusal } from "@/server/foundations/refusal";
import { localIdSchema, type PipelineDocument } from "@/server/graph/document";
import { analyse } from "@/server/graph/key-flow";
import type { Named, References } from "@/server/graph/references";
import { getPipeline } from "@/server/pipelines/get";
import { getReferences } from "@/server/pipelines/get-references";
import { listPipelines } from "@/server/pipelines/list";
import { validateDraft } from "@/server/pipelines/validate";
import { abridge, defineTool, pipelineField, problemLines } from "./define";

/** A draft longer than this, as JSON, is given as an outline. */
const WHOLE_LENGTH = 40_000;

export const listPipelinesTool = defineTool({
  name: "list_pipelines",
  title: "Listing pipelines",
  description: "Lists the cabinet's pipelines, newest first. `version` is the published one, or null.",
  needs: "read",
  input: z.strictObject({
    search: z.string().max(200).optional().describe("Part of a name."),
    cursor: pagingFields.cursor,
  }),
  run: (actor, input) => listPipelines(actor, input),
});

export const getPipelineTool = defineTool({
  name: "get_pipeline",
  title: "Reading the draft",
  description:
    "Reads a pipeline's draft: its nodes, links and problems, and the ids that its nodes may refer to. A large one comes as an outline. With `nodes`, gives only those, whole, each with the keys that it reads and produces.",
  needs: "read",
  input: z.strictObject({ pipeline: pipelineField, nodes: z.array(localIdSchema).max(50).optional() }),
  async run(actor, { pipeline: id, nodes = [] }) {
    // The receivers' URLs are left out: whoever has one can start real runs.
    const { name, revision, version, unpublished, document } = await getPipeline(actor, { id });
    if (nodes.length > 0) return { revision, nodes: describeNodes(document, nodes) };

    const { problems } = await validateDraft(actor, { id });
    return {
      name,
      revision,
      version,
      unpublished,
      ...wholeOrOutline(document),
      problems: problemLines(problems),
      references: namesIn(await getReferences(actor, { id })),
    };
  },
});

function wholeOrOutline({ nodes, links }: PipelineDocument) {
  const document = { nodes: nodes.map((node) => ({ ...node, position: undefined })), links };
  if (stringifyJson(document).length <= WHOLE_LENGTH) return { document };

  const parents = new Map(links.map(({ from, output, to }) => [to, output ? `${from}.${output}` : from]));
  const outline = nodes.map(({ id, type, label }) =>
    [id, type, label && `"${label}"`, parents.has(id) && `after ${parents.get(id)}`]
      .filter(Boolean)
      .join(" "),
  );
  return { outline, note: "The draft is large. Ask for the configs that you need with `nodes`." };
}

function describeNodes(document: PipelineDocument, ids: string[]) {
  const { tree, keysAt, producedBy } = analyse(document, contracts());
  return ids.map((id) => {
    const node = tree.node(id);
    if (!node)
      throw new Refusal("invalid", `No node has the id "${id}". Leave \`nodes\` out to see them all.`);
    const scope = keysAt(id);
    const reads = scope.keys().flatMap((key) => {
      const binding = scope.get(key);
      return binding ? [`${key}: ${describeType(binding.type)}`] : [];
    });
    const produces = producedBy(id).map(({ key, type }) => `${key}: ${describeType(type)}`);
    return { ...node, position: undefined, reads: reads.sort(), produces };
  });
}

function namesIn({ pipeline, credential, role, mission, model, knowledge }: References) {
  const lists = Object.entries({ pipeline, credential, role, mission, model, knowledge });
  const brief = ({ id, name, text }: Named & { text?: string }) => ({
    id,
    name,
    text: text && abridge(text, 200),
  });
  return Object.fromEntries(
    lists.flatMap(([kind, list = []]) => (list.length > 0 ? [[kind, list.slice(0, 100).map(brief)]] : [])),
  );
}
