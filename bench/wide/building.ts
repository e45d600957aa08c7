import type { Json } from "@/tests/support/rest";
import { pipelineOf } from "../scenarios/editor";
import { isFullPage, runAt, type Furnish } from "./furnish";
import type { Interfaces } from "./probes";
import { copyId, copyRows, spreadRuns } from "./seed";

const hasNoProblem = ({ problems }: Json) => problems.length === 0;

/** What a builder does with one pipeline, whose draft is this document at revision 1. */
function building(via: Interfaces, id: string, document: ReturnType<typeof pipelineOf>) {
  let revision = 1;
  const edited = () => ({
    ...document,
    nodes: document.nodes.map((node, index) => (index === 2 ? { ...node, label: `Edit ${revision}` } : node)),
  });
  return [
    via.page("editor", `/pipelines/${id}`, "input.body.kind"),
    via.api("get", "GET /pipelines/:id", "pipelines.get", { id }, (got) => got.id === id),
    via.tool("get", "get_pipeline", { pipeline: id }, (got) => got.revision === revision),
    via.api(
      "save",
      "PUT /pipelines/:id/draft",
      "pipelines.saveDraft",
      () => ({ id, revision, document: edited() }),
      (saved) => saved.revision === ++revision,
    ),
    via.api("validate", "POST /pipelines/:id/validate", "pipelines.validate", { id }, hasNoProblem),
    via.tool("validate", "validate", { pipeline: id }, ({ publishable }) => publishable),
    via.api(
      "publish",
      "POST /pipelines/:id/publish",
      "pipelines.publish",
      { id, message: "Again" },
      hasNoProblem,
    ),
  ];
}

export const pipelines: Furnish = async (size, { api, database, via }) => {
  const document = pipelineOf(20);
  const { id, url } = await api.publish(document, "Orders");
  await copyRows(database, "pipelines", ["id", id], size - 1, {
    name: "'Orders ' || n",
    published_id: copyId("published_id"),
  });
  await copyRows(database, "versions", ["pipeline_id", id], size - 1, { pipeline_id: copyId("pipeline_id") });
  await spreadRuns(database, await runAt(url, { kind: "route0", n: 1 }), size - 1, 100 * size);
  return [
    via.page("list", "/pipelines", `Orders ${size - 1}`),
    via.api("list", "GET /pipelines", "pipelines.list", {}, isFullPage),
    via.tool("list", "list_pipelines", {}, isFullPage),
    via.api(
      "search",
      "GET /pipelines",
      "pipelines.list",
      { search: `Orders ${size - 1}` },
      ({ items }) => items.length === 1,
    ),
    via.page("their runs", "/runs", "Succeeded"),
    via.api("their runs", "GET /runs", "runs.list", {}, isFullPage),
    via.tool("their runs", "list_runs", {}, ({ items }) => items.length === 20),
    via.api(
      "their charts",
      "GET /runs/stats",
      "runs.stats",
      { period: "7d" },
      ({ total }) => total.runs === 100 * size + 1,
    ),
    ...building(via, id, document),
  ];
};

export const versions: Furnish = async (size, { api, database, via }) => {
  const { id } = await api.publish(pipelineOf(20));
  await copyRows(database, "versions", ["pipeline_id", id], size - 2, { number: "n + 1" });
  await api.put(`/pipelines/${id}/draft`, { document: pipelineOf(21), revision: 1 });
  await api.post(`/pipelines/${id}/publish`, { message: "One more node" });
  let latest = size;
  const first = { id, version: 1 };
  return [
    via.page("list", `/pipelines/${id}/versions`, "Versions"),
    via.api("list", "GET /pipelines/:id/versions", "versions.list", { id }, isFullPage),
    via.api(
      "diff",
      "GET /pipelines/:id/versions/:version/diff",
      "versions.diff",
      first,
      ({ nodes }) => nodes.added.length === 1,
    ),
    via.api(
      "republish",
      "POST /pipelines/:id/versions/:version/republish",
      "versions.republish",
      { ...first, message: "Back" },
      ({ version }) => version === ++latest,
    ),
  ];
};

export const nodes: Furnish = async (size, { api, via }) => {
  const document = pipelineOf(size);
  const { id } = await api.publish(document);
  const isWhole = (answer: Json) => answer.document.nodes.length === size;
  const payload = { kind: "route0", n: 1 };
  return [
    ...building(via, id, document),
    via.api(
      "diff",
      "GET /pipelines/:id/versions/:version/diff",
      "versions.diff",
      { id, version: 1 },
      (diff) => diff.nodes.changed.length === 1,
    ),
    via.api("export", "GET /pipelines/:id/export", "pipelines.export", { id }, isWhole),
    via.api(
      "import",
      "POST /pipelines/import",
      "pipelines.import",
      { text: JSON.stringify(document) },
      isWhole,
    ),
    via.tool("simulate", "simulate", { pipeline: id, payload }, ({ status }) => status === "succeeded"),
  ];
};

export const proposals: Furnish = async (size, { api, via }) => {
  const { id } = await api.publish(pipelineOf(200));
  let proposal = "";
  for (let n = 1; n <= size; n++) {
    const change = { title: `Change ${n}`, revision: 1, document: pipelineOf(200 + n) };
    proposal = (await api.post(`/pipelines/${id}/proposals`, change)).id;
  }
  const isListed = ({ items }: Json) => items[0].id === proposal;
  return [
    via.page("list", `/pipelines/${id}/proposals`, "Proposals"),
    via.api("list", "GET /proposals", "proposals.list", { pipeline: id }, isListed),
    via.api("diff", "GET /proposals/:id", "proposals.get", { id: proposal }, (got) => got.id === proposal),
  ];
};

export const knowledgeFiles: Furnish = async (size, { api, via }) => {
  const { id: pipeline } = await api.publish(pipelineOf(20));
  const { id } = await api.post(`/pipelines/${pipeline}/knowledge-bases`, { name: "Manuals" });
  for (let n = 1; n <= size; n++) {
    const text = `The warranty of model m${n}x covers its parts for two years. `.repeat(100);
    await api.post(`/knowledge-bases/${id}/files`, { name: `Manual ${n}`, text });
  }
  const question = { id, question: "warranty of m7x" };
  return [
    via.page("list", `/pipelines/${pipeline}/knowledge`, "Knowledge"),
    via.api("list", "GET /knowledge-bases/:id/files", "knowledgeBases.files", { id }, isFullPage),
    via.api("search", "GET /knowledge-bases/:id/search", "knowledgeBases.search", question, ({ items }) =>
      items[0].text.includes("m7x"),
    ),
  ];
};
