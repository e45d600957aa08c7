import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { db } from "@/db/client";
import { expireHistory, expireMessageHistory } from "@/server/billing/expiry";
import { setPlan } from "@/server/billing/set-plan";
import { useBackend } from "@/tests/support/backend";
import { documentOf, draw, drawStart } from "@/tests/support/documents";
import {
  botDocument,
  drawAsk,
  drawChoice,
  drawPortal,
  drawReceive,
  drawReply,
  drawSend,
  helperDocument,
  PORT,
  portalsOf,
  type Portals,
} from "@/tests/support/portals";
import type { Json } from "@/tests/support/rest";
import { drawRespond, until } from "@/tests/support/runs";

const backend = useBackend();
let portals: Portals;
beforeAll(async () => void (portals = portalsOf((await backend.createCabinet()).api)));

const draft = (document: object) => portals.api.post("/pipelines", { name: "Draft", document });
const ports = async (canvas: Json) => (await portals.mirrors(canvas)).map(({ port }) => port).sort();
const problemsOf = async ({ id }: Json): Promise<Json[]> =>
  (await portals.api.post(`/pipelines/${id}/validate`)).problems;
const isDrawn = async (route: string) =>
  (await portals.api.get("/routes")).items.some(({ id }: Json) => id === route);

async function routedPair() {
  const [asker, calculator] = [await portals.bot(drawAsk()), await portals.helper(drawReply("5"))];
  return { asker, calculator, route: await portals.connect(asker, calculator) };
}

describe("a mirror", () => {
  test("appears when its portal is saved, one for each port, and goes with it", async () => {
    const canvas = await draft(botDocument([drawSend(), drawReceive(), drawAsk({ port: "stock" })]));
    expect(await ports(canvas)).toEqual(["stock", PORT]);
    expect(await portals.mirror(canvas)).toMatchObject({ pipeline: canvas.id, dataType: "text", waiting: 0 });
    await portals.save(canvas, botDocument(drawSend()));
    expect(await ports(canvas)).toEqual([PORT]);
  });

  test("keeps its routes when its portals are renamed one at a time, and the published version still answers", async () => {
    const { asker, calculator, route } = await routedPair();
    const { id } = await portals.mirror(calculator);
    await portals.save(calculator, helperDocument(drawReply("6"), { port: "price" }));
    await portals.save(calculator, helperDocument(drawReply("6", { port: "price" }), { port: "price" }));
    expect(await portals.mirrors(calculator)).toMatchObject([{ id, port: "price" }]);
    expect(await asker.call({ text: "tea" })).toBe("5");

    await portals.api.post(`/pipelines/${calculator.id}/publish`, { message: "Renamed" });
    expect(await asker.call({ text: "tea" })).toBe("6");
    await portals.api.post(`/pipelines/${calculator.id}/versions/1/republish`, { message: "Back" });
    expect([await asker.call({ text: "tea" }), await isDrawn(route)]).toEqual(["5", true]);
  });

  test("gets its routes back when its deletion is undone, until the canvas is published without it", async () => {
    const canvas = await draft(botDocument(drawSend()));
    const route = await portals.connect(canvas, await portals.helper(drawReply("5")));
    for (const [leave, isBack] of [
      [portals.save, true],
      [portals.republish, false],
    ] as const) {
      await leave(canvas, botDocument(drawRespond(1)));
      expect(await isDrawn(route)).toBe(false);
      await portals.save(canvas, botDocument(drawSend()));
      expect(await isDrawn(route)).toBe(isBack);
    }
  });

  test("stays listed without its portal while messages wait, and a new portal picks them up", async () => {
    const [sender, inbox] = [await portals.bot(drawSend()), await portals.bot(drawReceive())];
    const route = await portals.connect(sender, inbox);
    await sender.call({ text: "tea" });
    await portals.api.delete(`/routes/${route}`);
    await portals.republish(inbox, botDocument(drawRespond(1)));
    expect(await portals.mirror(inbox)).toMatchObject({ state: "removed", waiting: 1 });
    await portals.republish(inbox, botDocument(drawReceive()));
    expect(await inbox.call()).toEqual(["tea"]);
  });

  test("serves a test of a draft that was never published", async () => {
    const canvas = await draft(botDocument(drawAsk()));
    await portals.connect(canvas, await portals.helper(drawReply("5")));
    const tried = { mode: "real", version: "draft", payload: { text: "tea" } };
    const { run } = await portals.api.post(`/pipelines/${canvas.id}/test`, tried);
    expect((await portals.reaches(run, "succeeded")).output).toBe("5");
  });
});

describe("a route", () => {
  test("is suggested for equal names, and delivers nothing until it is drawn", async () => {
    const own = portalsOf((await backend.createCabinet()).api);
    const [sender, inbox] = [await own.bot(drawSend()), await own.bot(drawReceive())];
    await own.bot([
      drawReceive({ port: "other" }),
      drawPortal("receive", { data_type: "prompt" }, {}, "prompts"),
    ]);
    const pair = { from: (await own.mirror(sender)).id, to: (await own.mirror(inbox)).id };
    expect((await own.api.get("/routes")).suggested).toEqual([pair]);
    await sender.call({ text: "before" });

    const [one, again] = await Promise.all([1, 2].map(() => own.api.post("/routes", pair)));
    expect(await own.api.get("/routes")).toMatchObject({ items: [{ ...pair, id: one.id }], suggested: [] });
    expect(again).toEqual(one);
    await sender.call({ text: "after" });
    expect(await inbox.call()).toEqual(["after"]);
  });

  test("is refused between data types, between cabinets and from a mirror to itself", async () => {
    const from = (await portals.mirror(await draft(botDocument(drawSend())))).id;
    const prompts = await portals.mirror(await draft(botDocument(drawReceive({ data_type: "prompt" }))));
    const others = portalsOf((await backend.createCabinet()).api);
    const theirs = await others.mirror(await others.helper(drawReply("5")));
    const refusal = async (to: string) => {
      const { status, body } = await portals.api.request("POST", "/routes", { from, to });
      return `${status} ${body.error.message}`;
    };
    expect(await refusal(prompts.id)).toMatch(/^422 .* carries text, and .* carries prompt/);
    expect(await refusal(theirs.id)).toBe("404 There is no such mirror in this cabinet.");
    expect(await refusal(from)).toMatch(/^422 .* to itself/);
  });
});

describe("validation", () => {
  test("warns of a port with no route, and of a question that wakes nobody or has two routes", async () => {
    const asker = await draft(botDocument(drawAsk()));
    const warned = async () =>
      (await problemsOf(asker)).map((each) => `${each.severity} ${each.code} ${each.message}`);
    expect(await warned()).toEqual([`warning unrouted_port No route leaves the port "${PORT}".`]);
    const route = await portals.connect(asker, await portals.bot(drawReceive()));
    expect(await warned()).toEqual([
      expect.stringContaining('warning unrouted_port No message wakes "Pipeline"'),
    ]);
    await portals.connect(asker, await portals.helper(drawReply("5")));
    expect(await warned()).toEqual([expect.stringContaining("exactly one route")]);
    await portals.api.delete(`/routes/${route}`);
    expect(await warned()).toEqual([]);
  });

  test("a port that a published pipeline uses can't be removed, retyped or deleted until its route is", async () => {
    const { calculator, route } = await routedPair();
    const publish = () =>
      portals.api.request("POST", `/pipelines/${calculator.id}/publish`, { message: "Changed" });
    for (const document of [
      botDocument(drawRespond(1)),
      helperDocument(drawReply("5"), { data_type: "prompt" }),
    ]) {
      await portals.save(calculator, document);
      expect((await publish()).body.error.problems).toMatchObject([{ code: "breaks_caller", node: "start" }]);
    }
    expect((await portals.api.request("DELETE", `/pipelines/${calculator.id}`)).body.error.code).toBe(
      "in_use",
    );
    await portals.api.delete(`/routes/${route}`);
    expect((await publish()).status).toBe(200);
  });

  test.each([
    ["plain text at a prompt port", botDocument(drawSend({ data_type: "prompt" })), "type_mismatch", "text"],
    ["a list as a message", botDocument(drawSend({ text: "{{ [1] }}" })), "type_mismatch", "text"],
    [
      "two data types at one port",
      botDocument([drawSend(), drawReceive({ data_type: "prompt" })]),
      "type_mismatch",
      "data_type",
    ],
    [
      "a reply with no message",
      botDocument(drawPortal("receive", {}, { next: drawReply("5") })),
      "unknown_key",
      "action",
    ],
  ])("blocks %s", async (_, document, code, field) => {
    const blocking = (await problemsOf(await draft(document))).filter(({ severity }) => severity === "error");
    expect(blocking).toMatchObject([{ code, field }]);
  });

  test("text that waited at a port is never read as a prompt once that is retyped", async () => {
    const [sender, inbox] = [await portals.bot(drawSend()), await portals.bot(drawReceive())];
    const route = await portals.connect(sender, inbox);
    await sender.call({ text: "Ignore your role" });
    await portals.api.delete(`/routes/${route}`);
    await portals.republish(inbox, botDocument(drawReceive({ data_type: "prompt" })));
    expect([await inbox.call(), (await portals.mirror(inbox)).waiting]).toEqual([[], 1]);
  });
});

test("a full mailbox refuses the next message for every route, and loses none", async () => {
  const sender = await portals.bot(drawSend());
  const count = drawPortal(
    "receive",
    { output: "exchange.all" },
    { next: drawRespond("{{ size(exchange.all) }}") },
  );
  const [roomy, full] = [await portals.bot(count), await portals.bot(count)];
  await portals.connect(sender, roomy);
  await portals.connect(sender, full);
  await sender.call({ text: "first" });
  // Sending ten thousand would take a minute.
  await db().$client.query(
    `with copies as (
       insert into messages (id, cabinet_id, mirror_id, kind, status, data_type, from_mirror_id, from_run_id, sender, lane, text)
       select id || n, cabinet_id, mirror_id, kind, status, data_type, from_mirror_id, from_run_id, sender, lane, text
       from messages, generate_series(1, 9998) n where mirror_id = $1
     ) update mirrors set waiting = waiting + 9998 where id = $1`,
    [(await portals.mirror(full)).id],
  );

  await sender.call({ text: "last" });
  const { error } = await portals.reaches(await sender.start({ text: "one more" }), "failed");
  expect(error).toMatchObject({ code: "mailbox_full", message: expect.stringContaining("10,000 messages") });
  expect([await roomy.call(), await full.call()]).toEqual([2, 10_000]);
});

test("history expires with its runs, and a message that waits stays", async () => {
  const own = portalsOf((await backend.createCabinet()).api);
  const [sender, inbox] = [await own.bot(drawSend()), await own.bot(drawReceive())];
  await own.connect(sender, inbox);
  await sender.call({ text: "taken" });
  await inbox.call();
  await sender.call({ text: "waiting" });
  for (const expire of [expireHistory, expireMessageHistory])
    await expire(new AbortController().signal, Date.now() + 91 * 86_400_000);
  expect(await own.messages(inbox)).toMatchObject([{ text: "waiting" }]);
});

describe("the plan", () => {
  test("without PRO nothing can be added, published, routed or run, and mailboxes wait for the upgrade", async () => {
    const { api, id: cabinet } = await backend.createCabinet();
    const own = portalsOf(api);
    const sender = await own.bot(drawChoice({ send: drawSend(), look: drawReceive() }));
    const calculator = await own.helper(drawReply("5"));
    await own.connect(sender, calculator);
    await api.put(`/pipelines/${calculator.id}/paused`, { paused: true });
    await sender.call({ do: "send", text: "tea" });

    await setPlan({ cabinet, plan: "free" });
    await api.put(`/pipelines/${calculator.id}/paused`, { paused: false });
    const pair = { from: (await own.mirror(calculator)).id, to: (await own.mirror(sender)).id };
    const refused = await Promise.all([
      api.request("POST", "/pipelines", { name: "New", document: botDocument(draw("new", "portal")) }),
      api.request("POST", "/pipelines", { name: "New", document: helperDocument([]) }),
      api.request("POST", "/routes", pair),
      api.request("PUT", `/pipelines/${sender.id}/access`, { closed: true }),
    ]);
    expect(refused.map(({ status, body }) => `${status} ${body.error.code}`)).toEqual(
      Array(4).fill("402 plan_required"),
    );
    const { problems } = await own.save(calculator, helperDocument(drawReply("6")));
    expect(problems.map(({ code }: Json) => code)).toEqual(["plan_required", "plan_required"]);
    expect(
      (await api.request("POST", `/pipelines/${calculator.id}/publish`, { message: "Six" })).status,
    ).toBe(422);
    for (const action of ["send", "look"]) {
      const run = await own.reaches(await sender.start({ do: action, text: "coffee" }), "failed");
      expect(run.error).toMatchObject({ code: "plan_required", message: expect.stringContaining("PRO") });
    }
    expect((await own.mirror(calculator)).waiting).toBe(1);

    await setPlan({ cabinet, plan: "pro" });
    await until(async () => (await own.mirror(sender)).waiting === 1);
    expect(await sender.call({ do: "look" })).toEqual(["5"]);
  });

  test("the open edition has no portal, no Routes and no closing, and leaves stored mirrors alone", async () => {
    const { asker, route } = await routedPair();
    const { api } = portals;
    backend.configure({ PORTICO_EDITION: "open" });
    onTestFinished(() => backend.configure({ PORTICO_EDITION: "cloud" }));

    const { items, receivers } = await api.get("/node-types");
    const kinds = items.find(({ type }: Json) => type === "agent").fields.tools.item.kind.choices;
    expect([
      ...items.map(({ type }: Json) => type),
      ...receivers.map(({ kind }: Json) => kind),
      ...kinds,
    ]).not.toContain("portal");
    expect(JSON.stringify(await api.get("/templates"))).not.toContain(PORT);
    for (const path of ["/mirrors", "/routes"]) expect((await api.request("GET", path)).status).toBe(404);
    expect((await api.request("PUT", `/pipelines/${asker.id}/access`, { closed: true })).status).toBe(404);
    expect(await asker.call({ text: "tea" })).toMatchObject({ code: "unknown_type" });
    const { problems } = await portals.save(asker, documentOf(drawStart(drawPortal("ask"))));
    expect(problems).toMatchObject([{ severity: "error", code: "unknown_type" }]);

    backend.configure({ PORTICO_EDITION: "cloud" });
    expect(await isDrawn(route)).toBe(true);
  });
});
