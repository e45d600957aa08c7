import { expect, onTestFinished, test } from "vitest";
import type { ValueObject } from "@/server/expressions/value";
import { drawAgent, publishAgents } from "@/tests/support/agent-pipelines";
import { connectModel } from "@/tests/support/agents";
import { useBackend } from "@/tests/support/backend";
import { chatDocument, drawChannel, visitorAt } from "@/tests/support/customers";
import { draw, type Drawn } from "@/tests/support/documents";
import { drawRespond, runsOf, until } from "@/tests/support/runs";

const backend = useBackend();

const WRITTEN = `Confidential ${"words ".repeat(60)}`;
const sent = drawChannel("{{ exchange.agent }}");

/** Follows a visitor's conversation while an agent writes, and gives the events up to the run's end or wait. */
async function eventsWhile(next: Drawn | Drawn[], config: ValueObject, status: string): Promise<string> {
  const { api } = await backend.createCabinet();
  let events = "";
  // The model starts once the run is being watched, which it is by the time of the stream's first comment.
  const beforePiece = (index: number) => index === 0 && until(() => events.includes("\n:\n"));
  const model = await connectModel(api, () => WRITTEN, { beforePiece });
  const { url } = await publishAgents(
    api,
    chatDocument(drawAgent("agent", { model: model.id, ...config }, { next })),
  );

  const visitor = visitorAt(url);
  const { run } = (await visitor.send("Hi", { wait: false })).body;
  const closed = new AbortController();
  onTestFinished(() => closed.abort());
  const { body } = await fetch(`${url}/messages?conversation=${visitor.conversation}`, {
    headers: { accept: "text/event-stream" },
    signal: closed.signal,
  });
  const sink = new WritableStream<string>({ write: (piece) => void (events += piece) });
  body
    ?.pipeThrough(new TextDecoderStream())
    .pipeTo(sink)
    .catch(() => {});

  await runsOf(api).reaches(run, status);
  await until(() => events.includes('"typing":false'));
  return events;
}

test.each([
  ["a Channel node", sent],
  ["a Respond", drawRespond("{{exchange.agent}}")],
])("a visitor sees an answer being written when %s sends it as it is", async (_, next) => {
  expect(await eventsWhile(next, {}, "succeeded")).toMatch(/event: writing\ndata: "Confidential/);
});

const approval = (under: Drawn) =>
  draw("ask", "approval", { question: "{{ exchange.agent }}" }, { approved: under });

test.each<[string, Drawn | Drawn[], ValueObject, string]>([
  [
    "its text only decides a route",
    draw("if", "filter", { when: "exchange.agent == 'a'" }, { next: sent }),
    {},
    "succeeded",
  ],
  ["its draft awaits approval", approval(sent), {}, "waiting"],
  ["an approval comes first among its children", [approval(drawRespond("OK")), sent], {}, "waiting"],
  ["something else is sent", drawChannel("{{ size(exchange.agent) }}"), {}, "succeeded"],
  ["it may yet call a tool", sent, { tools: [{ kind: "time", name: "time" }] }, "succeeded"],
])("a visitor sees nothing of what an agent is writing when %s", async (_, next, config, status) => {
  const events = await eventsWhile(next, config, status);
  expect(events).not.toContain("event: writing");
  if (next !== sent) expect(events).not.toContain("Confidential");
});
