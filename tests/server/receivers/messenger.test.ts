import { eq } from "drizzle-orm";
import { afterAll, expect, test } from "vitest";
import { db } from "@/db/client";
import { heldMessages } from "@/db/schema/channels";
import { usage } from "@/db/schema/runs";
import { setPlan } from "@/server/billing/set-plan";
import { useBackend } from "@/tests/support/backend";
import { drawChannel } from "@/tests/support/customers";
import { documentOf } from "@/tests/support/documents";
import { storedRuns } from "@/tests/support/hooks";
import type { Json } from "@/tests/support/rest";
import { drawReceiver, runsOf, stepsOf } from "@/tests/support/runs";
import { metaError, startMessenger } from "@/tests/support/stand-ins/messenger";

const messenger = await startMessenger();
afterAll(() => messenger.close());
const backend = useBackend({ PORTICO_MESSENGER_URL: messenger.url });

async function setUp(text = "You said: {{ input.text }}") {
  const { api, id: cabinet } = await backend.createCabinet();
  const page = messenger.newPage();
  const { id, url } = await api.publish(
    documentOf(drawReceiver("messenger", page.config, drawChannel(text))),
  );
  /** Delivers one event, and gives its run, with the attempts that its first part took. */
  async function run(event: Json, status: string): Promise<Json> {
    const started = (await page.post(url, [[event]])).headers.get("portico-run") ?? "";
    const ended = await runsOf(api).reaches(started, status);
    return { ...ended, attempts: stepsOf(ended, "say")[0].calls[0].earlier.length + 1 };
  }
  return { api, cabinet, id, url, page, run };
}

test("the handshake gives the bare challenge for the right verify token, and 403 for another", async () => {
  const { url, page } = await setUp();
  const reply = await page.shakeHands(url);
  expect([reply.status, await reply.text()]).toEqual([200, "1158201444"]);
  expect((await page.shakeHands(url, "wrong")).status).toBe(403);
  expect((await fetch(url)).status).toBe(403);
});

test("one POST with several customers' messages starts one run each, in the order they were written", async () => {
  const { id, url, page } = await setUp();
  const now = Date.now();
  const entries = [
    [page.message("1", "второе 😀", now), page.message("2", "hello", now)],
    [page.message("1", "первое", now - 1000)],
  ];
  expect((await page.post(url, entries, "another secret")).status).toBe(401);
  expect(await storedRuns(id)).toEqual([]);

  for (let time = 0; time < 2; time++) expect((await page.post(url, entries)).status).toBe(200);
  await expect
    .poll(() => [page.texts("1"), page.texts("2")])
    .toEqual([["You said: первое", "You said: второе 😀"], ["You said: hello"]]);
  expect(await storedRuns(id)).toHaveLength(3);
});

test("receipts and echoes get 200 and start no run", async () => {
  const { id, url, page } = await setUp();
  const { message, ...event } = page.message("1", "Ours");
  const quiet = [
    { ...event, delivery: { mids: [message.mid], watermark: 1 } },
    { ...event, read: { watermark: 1 } },
    { ...event, message: { ...message, is_echo: true } },
    { something: "new" },
  ];
  expect((await page.post(url, [quiet])).status).toBe(200);
  expect(await storedRuns(id)).toEqual([]);
});

test("a paused pipeline answers 200, and its messages start their runs once, in order, when it is resumed, at a new URL too", async () => {
  const { api, id, url, page } = await setUp();
  await api.put(`/pipelines/${id}/paused`, { paused: true });
  const first = page.message("1", "one\u0000");
  for (const event of [first, first, page.message("1", "two")])
    expect((await page.post(url, [[event]])).status).toBe(200);
  expect(await storedRuns(id)).toEqual([]);

  const [receiver] = (await api.get(`/pipelines/${id}`)).receivers;
  const replaced = await api.post(`/pipelines/${id}/receivers/${receiver.id}/replace-url`);
  await api.put(`/pipelines/${id}/paused`, { paused: false });
  await page.post(replaced.url, [[page.message("1", "three")]]);
  await expect
    .poll(() => page.texts("1"))
    .toEqual(["You said: one\u0000", "You said: two", "You said: three"]);
  await expect.poll(() => db().$count(heldMessages)).toBe(0);
  expect(await storedRuns(id)).toHaveLength(3);
});

test("a cabinet that has used its month's runs answers 200 too, and its messages wait for the upgrade", async () => {
  const { cabinet, url, page, run } = await setUp();
  await run(page.message("1", "one"), "succeeded");
  await setPlan({ cabinet, plan: "free" });
  await db().update(usage).set({ runs: 5000 }).where(eq(usage.cabinetId, cabinet));

  const reply = await page.post(url, [[page.message("1", "two")]]);
  expect([reply.status, reply.headers.get("portico-run")]).toEqual([200, null]);
  await setPlan({ cabinet, plan: "pro" });
  await expect.poll(() => page.texts("1")).toEqual(["You said: one", "You said: two"]);
});

test("secrets that were pasted with a line break after them still match", async () => {
  const { api } = await backend.createCabinet();
  const page = messenger.newPage();
  const pasted = Object.fromEntries(Object.entries(page.config).map(([name, text]) => [name, `${text}\n`]));
  const { url } = await api.publish(documentOf(drawReceiver("messenger", pasted, drawChannel("Hello"))));

  expect((await page.shakeHands(url)).status).toBe(200);
  await page.post(url, [[page.message("1", "Hi")]]);
  await expect.poll(() => page.texts("1")).toEqual(["Hello"]);
});

test("an image and a pressed button start runs", async () => {
  const { page, run } = await setUp();
  const payload = { url: "https://cdn.example.com/a.png" };
  const { message, ...event } = page.message("1", { attachments: [{ type: "image", payload }] });
  expect((await run({ ...event, message }, "succeeded")).input).toMatchObject({
    text: "",
    attachments: [{ kind: "image", content: payload }],
  });
  const postback = { mid: "m_button", title: "Get Started", payload: "START" };
  expect((await run({ ...event, postback }, "succeeded")).input.text).toBe("Get Started");
});

test("a long answer arrives whole and in order", async () => {
  const text = "<b>_😀*".repeat(700);
  const { page, run } = await setUp(text);
  await run(page.message("1", "Go"), "succeeded");
  expect([page.sent.length, page.texts("1").join("")]).toEqual([3, text]);
});

test("an answer outside the 24-hour window fails with a clear error, and no retries", async () => {
  const { page, run } = await setUp();
  const { error, attempts } = await run(page.message("1", "Hi", Date.now() - 25 * 3600_000), "failed");
  expect([error.code, error.message, attempts]).toEqual([
    "outside_window",
    expect.stringContaining("24 hours"),
    1,
  ]);
});

test.each([2, 4, 613, 1200])("error %i is tried again", async (code) => {
  const { page, run } = await setUp();
  const replies = [metaError(code, "Later")];
  page.intercept = () => replies.pop();
  expect((await run(page.message("1", "Hi"), "succeeded")).attempts).toBe(2);
});

test.each([
  [190, "bad_token"],
  [551, "customer_unavailable"],
  [100, "channel_refused"],
  [200, "channel_refused"],
])("error %i isn't tried again, and shows neither the token nor its proof", async (code, expected) => {
  const { page, run } = await setUp();
  page.intercept = (query) => metaError(code, `Refused ${query}`);
  const { error, attempts } = await run(page.message("1", "Hi"), "failed");
  expect([error.code, attempts]).toEqual([expected, 1]);
  expect(error.message).toContain("access_token=[secret]&appsecret_proof=[secret]");
});
