import { documentOf, draw, drawSet, drawStart } from "@/tests/support/documents";
import { call, callHook, type Json } from "@/tests/support/rest";
import { startRuns, untilRuns } from "../runs";
import { answering, isFullPage, runAt, type Furnish } from "./furnish";
import type { Interfaces } from "./probes";
import { copyId, copyRows } from "./seed";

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

export const payloads: Furnish = async (kilobytes, { api, via }) => {
  const { url } = await api.publish(
    documentOf(drawStart(answering("{{ size(input.body) }}"), { reply: "sync" })),
  );
  const records = Array.from({ length: kilobytes * 10 }, (_, id) => ({ id, note: `${id} `.padEnd(80, "x") }));
  return [
    { name: "webhook", ask: () => callHook(url, records), holds: (count) => count === records.length },
    ...reading(via, await runAt(url, records), records.length, 2),
  ];
};

export const steps: Furnish = async (size, { api, via }) => {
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

export const approvals: Furnish = async (size, stage) => {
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

export const chatMessages: Furnish = async (size, { api, database, via }) => {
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
