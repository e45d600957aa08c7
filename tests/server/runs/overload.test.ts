import { once } from "node:events";
import { request } from "node:http";
import { connect } from "node:net";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { host } from "@/server/runtime/host";
import { isQueueFull } from "@/server/runtime/queue-limit";
import { useBackend } from "@/tests/support/backend";
import { documentOf, draw } from "@/tests/support/documents";
import { storedRuns } from "@/tests/support/hooks";
import { callHook } from "@/tests/support/rest";
import { drawCall, drawReceiver, drawRespond, heldRemote, runsOf, until } from "@/tests/support/runs";

const backend = useBackend({ PORTICO_MAX_QUEUED: "10" });

const large = Buffer.alloc(5_000_000, "x");
const asText = { "content-type": "text/plain" };
/** A cabinet's half of the room for large bodies holds this many. */
const LARGE_AT_ONCE = 13;

/** A pipeline whose runs are stuck in a call until it is released. */
async function stuckPipeline(webhook = {}) {
  const [remote, runs] = [await heldRemote(), await backend.createRuns()];
  const held = drawCall("call", `${remote.url}/held`, { timeout_seconds: 120 });
  return { remote, runs, ...(await runs.publish(held, webhook)) };
}

async function statusAtAnotherCabinet(body: unknown): Promise<number> {
  const { url } = await (await backend.createRuns()).publish(drawRespond("served"));
  return (await callHook(url, body, asText)).status;
}

test("a cabinet whose queue is full gets 429 until it drains, and all that it was promised finishes", async () => {
  const { remote, runs, id, url, start } = await stuckPipeline({ conversation: "'one'" });
  const acknowledged = [];
  for (let count = 0; count < 10; count++) acknowledged.push(await start());
  const refused = await until(async () => {
    const reply = await callHook(url);
    if (reply.status === 202) acknowledged.push(reply.body.run);
    return reply.status !== 202 && reply;
  });
  const byHand = await runs.api.request("POST", `/pipelines/${id}/test`, { payload: {}, mode: "real" });

  for (const { status, headers, body } of [refused, byHand])
    expect([status, headers.get("retry-after"), body.error.code]).toEqual([429, "5", "queue_full"]);
  expect(await statusAtAnotherCabinet({})).toBe(202);
  remote.release();
  for (const run of acknowledged) await runs.reaches(run, "succeeded");
  expect(await storedRuns(id)).toHaveLength(acknowledged.length);
  await until(async () => (await callHook(url)).status === 202);
});

test("large bodies past a cabinet's share get 503, compressed or not, and shut out nobody else", async () => {
  const { remote, runs, url } = await stuckPipeline({ reply: "sync" });
  const held = Array.from({ length: LARGE_AT_ONCE }, () => callHook(url, large, asText));
  await until(() => remote.requests.length === LARGE_AT_ONCE);

  const compressed = { ...asText, "content-encoding": "gzip" };
  for (const reply of [await callHook(url, large, asText), await callHook(url, gzipSync(large), compressed)])
    expect([reply.status, reply.headers.get("retry-after"), reply.body.error.code]).toEqual([
      503,
      "1",
      "overloaded",
    ]);
  expect((await callHook((await runs.publish(drawRespond("small"))).url)).status).toBe(202);
  expect(await statusAtAnotherCabinet(large)).toBe(202);

  remote.release();
  await Promise.all(held);
  expect((await callHook(url, large, asText)).status).toBe(204);
});

test("a sender who reads only after sending all of a refused body gets the refusal, and can call again", async () => {
  const { url } = await (await backend.createRuns()).publish(drawRespond("served"));
  const { hostname, port, pathname } = new URL(url);
  const socket = connect(Number(port), hostname);
  onTestFinished(() => void socket.destroy());
  const head = (length: number) =>
    `POST ${pathname} HTTP/1.1\r\nHost: x\r\nContent-Length: ${length}\r\n\r\n`;
  const sent = Buffer.concat(
    [head(4 * large.length), large, large, large, large, head(0)].map((part) => Buffer.from(part)),
  );
  await new Promise((written) => socket.write(sent, written));

  let answers = "";
  socket.on("data", (chunk) => (answers += chunk));
  await until(() => answers.includes("HTTP/1.1 202"));
  expect(answers).toMatch(/^HTTP\/1.1 413/);
});

test("a sender who hangs up in the middle of a body gives its room back", async () => {
  const { url } = await (await backend.createRuns()).publish(drawRespond("served"));
  const headers = { ...asText, "content-length": large.length + 1 };
  const stalled = Array.from({ length: LARGE_AT_ONCE + 1 }, () => request(url, { method: "POST", headers }));
  const refused = Promise.any(stalled.map((sender) => once(sender, "response")));
  for (const sender of stalled) await new Promise((written) => sender.write(large, written));
  expect((await refused)[0].statusCode).toBe(503);

  for (const sender of stalled) sender.on("error", () => {}).destroy();
  await until(async () => (await callHook(url, large, asText)).status === 202);
});

test("a loop of pipelines that multiplies at each hop is stopped once it has filled the queue", async () => {
  const { api, id } = await backend.createCabinet();
  const { publishHelper, publish } = runsOf(api);
  const remote = await heldRemote();
  // The runs before the first refusal fit. What starts again as the queue empties soon doesn't.
  backend.configure({ PORTICO_MAX_CHILD_RUNS: "160" });
  onTestFinished(() => backend.configure({ PORTICO_MAX_CHILD_RUNS: "" }));
  const startMany = (pipeline: string, count = 2) =>
    draw(
      "each",
      "foreach",
      { items: JSON.stringify(Array(count).fill(0)) },
      { body: draw("call", "subpipeline", { pipeline, wait: false }) },
    );
  const ping = await publishHelper(drawRespond(1), {}, "Ping");
  const pong = await publishHelper(startMany(ping.id), {}, "Pong");
  const document = documentOf(drawReceiver("subpipeline", {}, startMany(pong.id)));
  await api.saveDraft(ping.id, document);
  await api.post(`/pipelines/${ping.id}/publish`, { message: "Loop" });

  // In one conversation they take turns, so the first ten stay queued while their starter is in a call.
  const held = drawCall("held", `${remote.url}/held`, { timeout_seconds: 120 });
  await (await publish([startMany(ping.id, 10), held], { conversation: "'one'" })).start();
  await until(() => isQueueFull(id));
  remote.release();

  const error = await until(async () => (await storedRuns(pong.id)).find((run) => run.error)?.error);
  expect(error.message).toMatch(/filled the cabinet's queue.*"Ping" → "Pong" → "Ping"/);
  const queued = async () => (await api.get("/runs?status=queued&limit=1")).items;
  await until(async () => (await queued()).length === 0 && host().walkers.size === 0);
});

test("runs with large inputs are walked a few at a time, also when they come from the queue", async () => {
  backend.configure({ PORTICO_MAX_QUEUED: "1000" });
  const first = await stuckPipeline();
  const second = await heldRemote();
  const { url } = await first.runs.publish(drawCall("call", `${second.url}/held`, { timeout_seconds: 120 }));
  // Sixteen of these weigh what a cabinet may walk at once.
  for (let count = 0; count < 16; count++) await callHook(first.url, large, asText);
  for (let count = 0; count < 20; count++) await callHook(url, large, asText);
  expect(second.requests).toHaveLength(0);

  first.remote.release();
  await until(() => second.requests.length >= 16);
  expect(host().walkers.all().length).toBeLessThanOrEqual(17);
  second.release();
  await until(() => second.requests.length === 20 && host().walkers.size === 0);
});
