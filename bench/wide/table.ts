import type pg from "pg";
import { documentOf, draw, drawSet, drawStart } from "@/tests/support/documents";
import { call, callHook, type Json } from "@/tests/support/rest";
import { startRuns, untilRuns } from "../runs";
import type { Stage } from "../scenario";
import { pipelineOf } from "../scenarios/editor";
import type { Interfaces, Probe } from "./probes";
import { copyId, copyRows, spreadRuns } from "./seed";

/** Fills an empty cabinet to this size, and gives what to ask of it. */
type Furnish = (
  size: number,
  stage: Stage & { database: pg.Client; via: Interfaces },
) => Promise<(Probe | Probe[])[]>;

const PAGE = 50;
const isFullPage = ({ items }: Json) => items.length === PAGE;
const hasNoProblem = ({ problems }: Json) => problems.length === 0;
const answering = (body: string) => draw("answer", "respond", { body });

async function runAt(url: string, body: unknown): Promise<string> {
  return (await callHook(url, body)).headers.get("portico-run") ?? "";
}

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

const pipelines: Furnish = async (size, { api, database, via }) => {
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

const versions: Furnish = async (size, { api, database, via }) => {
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

const nodes: Furnish = async (size, { api, via }) => {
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

/** Reading a run that ended with this output after this many steps, and replaying it. */
function reading(via: Interfaces, id: string, output: number, steps: number) {
  return [
    via.page("trace", `/runs/${id}`, "input.body"),
    via.api("trace", "GET /runs/:id/trace", "runs.trace", { id }, ({ answer }) => answer.body === output),
    via.tool("trace", "get_run", { run: id }, (run) => run.output === output),
    via.api("whole run", "GET /runs/:id", "runs.get", { id }, (run) => run.steps.length === steps),
    via.api(
      "replay",
      "POST /runs/:id/replay",
      "runs.replay",
      { id, mode: "simulation" },
      ({ run }) => run > id,
    ),
  ];
}

const payloads: Furnish = async (kilobytes, { api, via }) => {
  const { url } = await api.publish(
    documentOf(drawStart(answering("{{ size(input.body) }}"), { reply: "sync" })),
  );
  const records = Array.from({ length: kilobytes * 10 }, (_, id) => ({ id, note: `${id} `.padEnd(80, "x") }));
  return [
    { name: "webhook", ask: () => callHook(url, records), holds: (count) => count === records.length },
    ...reading(via, await runAt(url, records), records.length, 2),
  ];
};

const steps: Furnish = async (size, { api, via }) => {
  const loop = draw(
    "each",
    "foreach",
    { items: "input.body", collect: "exchange.n", output: "exchange.all" },
    { body: drawSet("add", { n: "{{ exchange.item + 1 }}" }), done: answering("{{ sum(exchange.all) }}") },
  );
  const { url } = await api.publish(documentOf(drawStart(loop, { reply: "sync" })));
  const items = Array(size - 3).fill(1);
  return [
    { name: "webhook", ask: () => callHook(url, items), holds: (sum) => sum === 2 * items.length },
    ...reading(via, await runAt(url, items), 2 * items.length, size),
  ];
};

const auditEntries: Furnish = async (size, { api, database, via }) => {
  const { id } = await api.post("/pipelines", { name: "Orders" });
  await copyRows(database, "audit_entries", ["subject_id", id], size, { subject_name: "'Orders ' || n" });
  return [
    via.page("list", "/settings/audit-log", "Audit log"),
    via.api("list", "GET /audit-log", "audit.list", {}, isFullPage),
    via.api(
      "search",
      "GET /audit-log",
      "audit.list",
      { search: `Orders ${size}` },
      ({ items }) => items.length === 1,
    ),
    via.api("filters", "GET /audit-log/filters", "audit.filters", {}, ({ actions }) =>
      actions.includes("pipeline.create"),
    ),
  ];
};

const approvals: Furnish = async (size, stage) => {
  const { api, via } = stage;
  const approval = draw("ask", "approval", { question: "Refund it?" }, { approved: answering("Refunded") });
  const { id, url } = await api.publish(documentOf(drawStart(approval)));
  await startRuns(url, size);
  await untilRuns(stage, id, "waiting", size);
  const { items: open } = await api.get("/approvals?limit=500");
  return [
    via.page("Inbox", "/inbox", "Refund it?"),
    via.api("list", "GET /approvals", "approvals.list", {}, isFullPage),
    via.api("count", "GET /approvals/count", "approvals.count", {}, ({ count }) => count === 100),
    via.api(
      "decide",
      "POST /approvals/:id",
      "approvals.decide",
      () => ({ id: open.at(-1).id, decision: "approved" }),
      ({ run }) => run === open.pop().run,
    ),
  ];
};

const chatMessages: Furnish = async (size, { api, database, via }) => {
  const echo = draw("say", "channel", { text: "You said {{ input.text }}" });
  const receivers = [{ id: "chat", kind: "chat", config: { title: "Help desk" } }];
  const { url } = await api.publish(documentOf(draw("start", "start", { receivers }, { next: echo })));
  const { run, conversation } = (await callHook(url, { text: "hello" })).body;
  await copyRows(database, "runs", ["id", run], size - 1, { position: "-n", delivery: "null" });
  await copyRows(database, "chat_answers", ["run_id", run], size - 1, { run_id: copyId("run_id") });
  return [
    via.page("open", `/chat/${url.split("/").at(-1)}`, "Help desk"),
    {
      name: "read",
      ask: () => call("GET", `${url}/messages?conversation=${conversation}`),
      holds: ({ messages }) => messages.some(({ text }: Json) => text === "You said hello"),
    },
    {
      name: "send",
      ask: () => callHook(url, { text: "more", conversation }),
      holds: ({ answers }) => answers[0] === "You said more",
    },
  ];
};

/** What is counted, its usual number, and how to fill a cabinet with it. */
export const table: [unit: string, usual: number, furnish: Furnish][] = [
  ["pipelines", 100, pipelines],
  ["versions", 50, versions],
  ["nodes", 200, nodes],
  ["KB of payload", 300, payloads],
  ["steps", 1000, steps],
  ["audit entries", 1000, auditEntries],
  ["approvals", 1000, approvals],
  ["chat messages", 100, chatMessages],
];
