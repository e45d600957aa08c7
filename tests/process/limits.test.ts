import { beforeAll, expect, test } from "vitest";
import { createDatabase } from "@/tests/support/database";
import { draw, drawSet } from "@/tests/support/documents";
import { hookDocument } from "@/tests/support/hooks";
import { createBase } from "@/tests/support/knowledge";
import { drawAsk, drawReply, portalsOf, type Portals } from "@/tests/support/portals";
import { startPortico } from "@/tests/support/portico";
import { callHook } from "@/tests/support/rest";
import { drawCall, drawRespond, remoteFor, until } from "@/tests/support/runs";

/* Each limit from both sides, on a server that dies if it needs more heap than this. A test's timeout caps its time. */
const HEAP_MB = 384;

const MB = 2 ** 20;
const SYNC = { reply: "sync" };
let cabinet: Portals;

beforeAll(async () => {
  const NODE_OPTIONS = `--max-old-space-size=${HEAP_MB}`;
  const portico = await startPortico({ ...(await createDatabase()), NODE_OPTIONS });
  cabinet = portalsOf((await portico.createCabinet()).api);
  return portico.stop;
});

const refusal = (status: number, limit: string) => ({ status, text: expect.stringContaining(limit) });

/** JSON of exactly this size. */
function rows(bytes: number) {
  const row = '{"id":1234567,"name":"Kettle"}';
  const count = Math.floor((bytes - 1) / (row.length + 1));
  return { count, text: `[${Array(count).fill(row).join(",")}]`.padEnd(bytes) };
}

test("a response may be 10 MB", async () => {
  const remote = await remoteFor(undefined, ({ body }) => ({
    headers: { "content-type": "application/json" },
    body: rows(body).text,
  }));
  const under = {
    next: drawRespond("{{ size(exchange.call.body) }}"),
    error: drawRespond("{{ exchange.error.message }}", "refused"),
  };
  const config = { body: "{{ input.body }}", auth: "bearer", token: "a token to scrub" };
  const { url } = await cabinet.publish(drawCall("call", remote.url, config, under), SYNC);
  expect((await callHook(url, 10 * MB)).body).toBe(rows(10 * MB).count);
  expect((await callHook(url, 10 * MB + 1)).body).toContain("10 MB");
});

test("a body may be 5 MB and 64 levels deep", async () => {
  const { url } = await cabinet.publish(drawRespond("{{ size(input.body) }}"), SYNC);
  const send = (text: string) => callHook(url, Buffer.from(text), { "content-type": "application/json" });
  const nested = (depth: number) => "[".repeat(depth) + "]".repeat(depth);

  const { count, text } = rows(5 * MB);
  expect((await send(text)).body).toBe(count);
  expect(await send(`${text} `)).toMatchObject(refusal(413, "5 MB"));
  expect((await send(nested(64))).body).toBe(1);
  for (const depth of [65, MB / 2])
    expect(await send(nested(depth))).toMatchObject(refusal(413, "64 levels"));
});

test("a pipeline may have 2,000 nodes", async () => {
  const ofSize = (nodes: number) => {
    const steps = Array.from({ length: nodes - 2 }, (): [string, object] => ["filter", { when: "true" }]);
    return hookDocument(SYNC, ...steps, ["respond", { body: "end" }]);
  };
  const { url } = await cabinet.api.publish(ofSize(2000));
  expect((await callHook(url)).body).toBe("end");
  const longer = await cabinet.api.request("POST", "/pipelines", { name: "Long", document: ofSize(2001) });
  expect(longer).toMatchObject(refusal(422, "2,000 nodes"));
});

test("a loop may have 10,000 items", async () => {
  const { start } = await cabinet.publish(
    draw("each", "foreach", { items: "input.body" }, { body: drawSet("copy", { n: "{{ exchange.item }}" }) }),
  );
  await cabinet.reaches(await start(Array(10_000).fill(1)), "succeeded");
  const { error } = await cabinet.reaches(await start(Array(10_001).fill(1)), "failed");
  expect(error.message).toContain("10,000");
});

test("a portal's message may be 256 KB", async () => {
  const asker = await cabinet.bot(drawAsk());
  await cabinet.connect(asker, await cabinet.helper(drawReply("{{ input.text }}")));
  const text = "я".repeat(128 * 1024);
  expect(await asker.call({ text })).toBe(text);
  expect((await asker.call({ text: `${text}.` })).message).toContain("256 KB");
});

test("a knowledge file may be 20 MB", async () => {
  const base = await createBase(cabinet.api);
  const page = `<p>Kettles ship daily.</p><img src="data:image/png;base64,`.padEnd(20 * MB - 2, "A") + '">';
  expect((await base.upload("page.html", Buffer.from(page))).status).toBe(200);
  expect((await base.upload("page.html", Buffer.from(`${page} `))).text).toContain("20 MB");
});

test("a run that asks for more than the heap holds fails, and the server goes on", async () => {
  // Each is 2 MB to send, and over 40 MB once parsed.
  const text = `[${"{},".repeat(700_000)}{}]`;
  const remote = await remoteFor(undefined, () => ({
    headers: { "content-type": "application/json" },
    body: text,
  }));
  const body = drawCall("call", remote.url, { retries: 0 });
  const greedy = await cabinet.publish(
    draw(
      "each",
      "foreach",
      { items: "input.body", concurrency: 100, collect: "exchange.call", output: "exchange.all" },
      { body },
    ),
  );
  const modest = await cabinet.publish(drawRespond("served"), SYNC);

  await greedy.start(Array(14).fill(0));
  const error = await until(async () => (await cabinet.list(greedy.id))[0].error);
  expect(error.code).toBe("overloaded");
  expect((await callHook(modest.url)).body).toBe("served");
});
