import { expect, test } from "vitest";
import { useBackend } from "@/tests/support/backend";
import { chatDocument, drawChannel, visitorAt } from "@/tests/support/customers";
import { documentOf, draw, drawStart } from "@/tests/support/documents";
import { storedEntries, storedRuns } from "@/tests/support/hooks";
import { call, callHook, type Json } from "@/tests/support/rest";
import { drawReceiver, drawRespond, runsOf } from "@/tests/support/runs";

const backend = useBackend();

const echo = drawChannel("You said: {{ input.text }}");
const afterApproval = draw(
  "ask",
  "approval",
  { question: "Answer?" },
  { approved: drawChannel("Approved", {}, "late") },
);

async function setUp(document: object = chatDocument(echo)) {
  const { api } = await backend.createCabinet();
  const pipeline = await api.publish(document);
  return { ...pipeline, api, runs: runsOf(api), visitor: visitorAt(pipeline.url) };
}

test("a JSON call gets its answers in order, and a conversation to go on with", async () => {
  const { url, visitor } = await setUp(
    chatDocument(
      drawChannel("One", { next: [drawRespond({ total: 2 }), drawChannel("{{ input.text }}", {}, "last")] }),
    ),
  );
  const text = "_a_ *b* <script> {{ x }} \0 😀";
  const { status, body } = await callHook(url, { text });
  expect([status, body.status, body.answers]).toEqual([200, "succeeded", ["One", '{"total":2}', text]]);

  await callHook(url, { text: "Again", conversation: body.conversation });
  const { messages } = (await call("GET", `${url}/messages?conversation=${body.conversation}`)).body;
  expect(messages.map(({ from }: Json) => from).join()).toBe(
    "visitor,agent,agent,agent,visitor,agent,agent,agent",
  );
  expect(await visitor.texts()).toEqual([]);
});

test("visitors who talk at once see only their own conversation, and no run knows their keys", async () => {
  const { id, url, api } = await setUp();
  const visitors = Array.from({ length: 8 }, () => visitorAt(url));
  await Promise.all(visitors.map((visitor, index) => visitor.send(`${index}`)));
  for (const [index, visitor] of visitors.entries())
    expect(await visitor.texts()).toEqual([`${index}`, `You said: ${index}`]);

  const [run] = await storedRuns(id);
  const stored = JSON.stringify([await storedRuns(id), await storedEntries(run?.id ?? "")]);
  expect(visitors.filter(({ conversation }) => stored.includes(conversation))).toEqual([]);
  // Neither the name that runs have for a conversation, nor its key at another chat, opens it.
  const other = await api.publish(chatDocument(echo));
  for (const address of [
    `${url}/messages?conversation=${run?.input.conversation}`,
    `${other.url}/messages?conversation=${visitors[0]?.conversation}`,
  ])
    expect((await call("GET", address)).body.messages).toEqual([]);
});

test("a message that is sent again starts no second run, and gets the first one's answers", async () => {
  const { id, visitor } = await setUp();
  await visitor.send("Hi", { id: "1" });
  expect((await visitor.send("Hi", { id: "1" })).body.answers).toEqual(["You said: Hi"]);
  expect(await storedRuns(id)).toHaveLength(1);
});

test("a bad message is refused with its reason, and starts nothing", async () => {
  const { id, url } = await setUp();
  const refused: [unknown, string][] = [
    [{}, "`text`"],
    [[], "`text`"],
    [{ text: " \n" }, "empty"],
    [{ text: "a".repeat(4001) }, "4000"],
    [{ text: "Hi", conversation: "1" }, "`conversation`"],
  ];
  for (const [body, reason] of refused) {
    const reply = await callHook(url, body);
    expect([reply.status, reply.body.error.message]).toEqual([422, expect.stringContaining(reason)]);
  }
  expect((await call("GET", `${url}/messages`)).status).toBe(422);
  expect(await storedRuns(id)).toEqual([]);
});

test("a flood is refused, by conversation and by address", async () => {
  const { url, visitor } = await setUp();
  const flood = async (count: number, send: () => ReturnType<typeof callHook>) =>
    (await Promise.all(Array.from({ length: count }, send))).find(({ status }) => status === 429);

  const inConversation = await flood(40, () => visitor.send("Hi", { wait: false }));
  expect(inConversation?.body.error.message).toContain("in this conversation");
  expect(Number(inConversation?.headers.get("retry-after"))).toBeGreaterThan(0);
  expect((await flood(120, () => callHook(url, { text: "Hi", wait: false })))?.body.error.message).toContain(
    "from this address",
  );
  expect(
    (await callHook(url, { text: "Hi", wait: false }, { "x-forwarded-for": "203.0.113.7" })).status,
  ).toBe(202);
});

test("an answer that comes after an approval joins the conversation last", async () => {
  const router = draw(
    "which",
    "filter",
    { when: "input.text == 'Refund'" },
    { next: afterApproval, else: echo },
  );
  const { api, runs, visitor } = await setUp(chatDocument(router));
  const { status, body } = await visitor.send("Refund");
  expect([status, body.status, (await visitor.read()).typing]).toEqual([202, "waiting", false]);
  await visitor.send("Hello?");

  await api.post(`/approvals/${(await runs.approvalOf(body.run)).id}`, { decision: "approved" });
  await expect.poll(visitor.texts).toEqual(["Refund", "Hello?", "You said: Hello?", "Approved"]);
});

test("a visitor is told that a run failed, and not why", async () => {
  const { visitor, runs } = await setUp(chatDocument(drawChannel("{{ '' }}")));
  const { status, body, text } = await visitor.send("Hi");
  expect([status, body.status]).toEqual([500, "failed"]);
  expect((await runs.read(body.run)).error.code).toBe("empty_text");
  expect(text + JSON.stringify(await visitor.read())).not.toMatch(/empty|Channel/);
});

test("a sub-pipeline's Channel node reaches the customer, and its Respond only its caller", async () => {
  const { api } = await backend.createCabinet();
  const helper = await runsOf(api).publishHelper(drawChannel("One moment", { next: drawRespond("42") }));
  const next = drawChannel("It is {{ exchange.price }}");
  const { id, url } = await api.publish(
    chatDocument(draw("call", "subpipeline", { pipeline: helper.id, output: "exchange.price" }, { next })),
  );
  expect((await visitorAt(url).send("Price?")).body.answers).toEqual(["One moment", "It is 42"]);

  for (const mode of ["real", "simulation"]) {
    const { run } = await api.post(`/pipelines/${id}/test`, { payload: { text: "Price?" }, mode });
    await runsOf(api).reaches(run, "succeeded");
    expect((await api.get(`/runs/${run}/answers`)).answers).toMatchObject([
      { node: "call", text: "One moment" },
      { node: "say", text: "It is 42" },
    ]);
  }
});

test("for a webhook, a Channel node's text is the run's answer", async () => {
  const { url } = await setUp(
    documentOf(drawStart(drawChannel("Hello, {{ input.body.name }}"), { reply: "sync" })),
  );
  expect((await callHook(url, { name: "Customer" })).text).toBe("Hello, Customer");
});

test("only a real replay reaches the visitor: a test or a simulation never does", async () => {
  const { id, api, runs, visitor } = await setUp();
  const { run } = (await visitor.send("Hi")).body;
  const { conversation } = (await runs.read(run)).input;
  const finish = async (path: string, body: object) =>
    runs.reaches((await api.post(path, body)).run, "succeeded");

  const tested = await finish(`/pipelines/${id}/test`, {
    payload: { text: "Test", conversation },
    mode: "real",
  });
  expect(tested.output).toBe("You said: Test");
  const simulated = await finish(`/runs/${run}/replay`, { mode: "simulation" });
  expect(simulated.steps.at(-1)).toMatchObject({
    status: "skipped",
    calls: [{ request: { text: "You said: Hi" } }],
  });
  expect(await visitor.texts()).toEqual(["Hi", "You said: Hi"]);

  await finish(`/runs/${run}/replay`, { mode: "real", payload: { text: "Edited" } });
  expect(await visitor.texts()).toEqual(["Hi", "You said: Hi", "You said: Edited"]);
});

test("only a chat receiver's URL has messages to read, and a browser is sent to its page", async () => {
  const { url, api } = await setUp();
  expect((await call("GET", url)).headers.get("location")).toBe(
    new URL(url).pathname.replace("hooks", "chat"),
  );
  const hook = await api.publish(documentOf(drawReceiver("webhook", {}, drawRespond("Hi"))));
  expect((await call("GET", `${hook.url}/messages?conversation=${crypto.randomUUID()}`)).status).toBe(404);
});
