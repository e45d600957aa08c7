import { test } from "vitest";
import { documentOf, draw } from "../support/documents";
import {
  botDocument,
  drawAsk,
  drawChoice,
  drawPortal,
  drawReceive,
  drawReply,
  drawSend,
  helperDocument,
  portalsOf,
} from "../support/portals";
import { drawCall, drawReceiver, drawRespond, remoteFor, until } from "../support/runs";
import type { Subject } from "./subject";

const priced = drawReply("{{ exchange.message.text }} costs 5");

export function portalMailboxes(subject: Subject): void {
  const portals = () => portalsOf(subject.runs.api);

  test("a message waits for the helper's next run, and its answer for the asker's, in the same conversation", async ({
    expect,
  }) => {
    const { bot, connect, mirror, list } = portals();
    const calculator = await bot(drawReceive({}, priced));
    const asker = await bot(drawChoice({ send: drawSend(), look: drawReceive() }));
    await connect(asker, calculator);

    await asker.call({ do: "send", text: "tea", customer: "first" });
    await asker.call({ do: "send", text: "coffee", customer: "second" });
    expect((await mirror(calculator)).waiting).toBe(2);
    expect(await list(calculator.id)).toEqual([]);

    expect(await calculator.call()).toEqual(["tea", "coffee"]);
    expect(await calculator.call()).toEqual([]);
    expect(await asker.call({ do: "look", customer: "third" })).toEqual([]);
    expect(await asker.call({ do: "look", customer: "second" })).toEqual(["coffee costs 5"]);
    expect(await asker.call({ do: "look", customer: "first" })).toEqual(["tea costs 5"]);
    expect((await mirror(asker)).waiting).toBe(0);
  });

  test("a question to a canvas that nothing wakes waits until that canvas runs", async ({ expect }) => {
    const { bot, connect, reaches } = portals();
    const calculator = await bot(drawReceive({}, priced));
    const asker = await bot(drawAsk());
    await connect(asker, calculator);
    const asking = await asker.start({ text: "tea" });
    await reaches(asking, "waiting");
    await calculator.call();
    expect((await reaches(asking, "succeeded")).output).toBe("tea costs 5");
  });

  test("a message goes to every route, and runs that pick up at once take it exactly once", async ({
    expect,
  }) => {
    const { bot, connect } = portals();
    const loop = draw(
      "all",
      "foreach",
      { items: "input.body.texts" },
      { body: drawSend({ text: "{{ exchange.item }}" }) },
    );
    const [sender, one, other] = await Promise.all([bot(loop), bot(drawReceive()), bot(drawReceive())]);
    await connect(sender, one);
    await connect(sender, other);

    const texts = Array.from({ length: 20 }, (_, n) => `message ${n + 10}`);
    const [, ...meanwhile] = await Promise.all([
      sender.call({ texts }),
      ...[1, 2, 3, 4].map(() => one.call()),
    ]);
    expect([...meanwhile.flat(), ...(await one.call())].sort()).toEqual(texts);
    expect(await other.call()).toEqual(texts);
  });

  test("a single slot keeps the newest message of each conversation, and a replaced question fails", async ({
    expect,
  }) => {
    const { bot, connect, messages, reaches } = portals();
    const slot = await bot(drawReceive({ multiple: false }));
    const sender = await bot(drawChoice({ send: drawSend(), ask: drawAsk() }));
    await connect(sender, slot);

    const asking = await sender.start({ do: "ask", text: "a1", customer: "a" });
    await reaches(asking, "waiting");
    for (const text of ["b1", "1", "a2", "2"])
      await sender.call({ do: "send", text, customer: text.slice(0, -1) });
    expect((await reaches(asking, "succeeded")).output.code).toBe("superseded");
    expect(await slot.call()).toEqual(["b1", "a2", "2"]);
    const superseded = (await messages(slot)).filter(({ fate }) => fate === "superseded");
    expect(superseded.map(({ text }) => text)).toEqual(["a1", "1"]);
  });

  test("what a helper does for a message is done in that message's conversation", async ({ expect }) => {
    const { bot, helper, connect, reaches } = portals();
    const echo = await helper(drawReply("{{ input.conversation }}", { port: "echo" }), { port: "echo" });
    const onward = drawPortal(
      "ask",
      { port: "echo", text: "?", output: "exchange.who" },
      { next: drawReply("{{ exchange.who }}") },
    );
    const middle = await bot(drawReceive({}, onward));
    const bots = [await bot(drawAsk()), await bot(drawAsk())];
    await connect(middle, echo, "echo");

    const asking = [];
    for (const asker of bots) {
      await connect(asker, middle);
      asking.push((await reaches(await asker.start({ text: "?", customer: "same" }), "waiting")).id);
    }
    await middle.call({ customer: "operator" });
    const runs = await Promise.all(asking.map((run) => reaches(run, "succeeded")));
    expect(runs.map(({ output }) => output)).toEqual(bots.map(({ id }) => `${id}/hook/same`));
  });

  test("messages wait while their receiver is paused, and then start their runs in order", async ({
    expect,
    onTestFinished,
  }) => {
    const { api, bot, helper, connect, mirror } = portals();
    const remote = await remoteFor(onTestFinished);
    const printer = await helper(drawCall("print", `${remote.url}/{{ input.text }}`));
    const sender = await bot(drawSend());
    await connect(sender, printer);

    await api.put(`/pipelines/${printer.id}/paused`, { paused: true });
    for (const text of ["1", "2"]) await sender.call({ text, customer: "first" });
    expect([(await mirror(printer)).waiting, remote.requests.length]).toEqual([2, 0]);
    await api.put(`/pipelines/${printer.id}/paused`, { paused: false });
    await sender.call({ text: "3", customer: "first" });
    await until(() => remote.requests.length === 3);
    expect(remote.requests.map(({ path }) => path)).toEqual(["/1", "/2", "/3"]);
  });

  test("a question to a helper that isn't published yet is answered once it is", async ({ expect }) => {
    const { api, bot, connect, reaches } = portals();
    const draft = await api.post("/pipelines", {
      name: "Calculator",
      document: helperDocument(drawReply("5")),
    });
    const asker = await bot(drawAsk());
    await connect(asker, draft);
    const { problems } = await api.post(`/pipelines/${asker.id}/validate`);
    expect(problems).toContainEqual(expect.objectContaining({ fix: 'Open "Calculator", and publish it.' }));
    const asking = await asker.start({ text: "tea" });
    await reaches(asking, "waiting");
    await api.post(`/pipelines/${draft.id}/publish`, { message: "Ready" });
    expect((await reaches(asking, "succeeded")).output).toBe("5");
  });

  test("a message whose run failed stays, and can be delivered again, once", async ({ expect }) => {
    const { api, bot, helper, connect, messages, republish } = portals();
    const calculator = await helper(drawReply("{{ int(input.text) }}"));
    const asker = await bot(drawChoice({ ask: drawAsk(), look: drawReceive() }));
    await connect(asker, calculator);
    await asker.call({ do: "ask", text: "tea", customer: "first" });
    const [failed] = await messages(calculator);
    expect(failed).toMatchObject({ fate: "failed", text: "tea" });

    await republish(calculator, helperDocument(drawReply("5")));
    const replies = await Promise.all(
      [1, 2].map(() => api.request("POST", `/messages/${failed.id}/deliver`, {})),
    );
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 409]);
    await until(async () => (await messages(calculator))[0].fate === "answered");
    expect(await asker.call({ do: "look", customer: "first" })).toEqual(["5"]);
  });

  test("a run in flight keeps its route when its port is renamed and published", async ({ expect }) => {
    const { api, bot, helper, connect, reaches, republish, approvalOf } = portals();
    const gated = (port?: string) =>
      draw("gate", "approval", { question: "Go?" }, { approved: drawAsk(port ? { port } : {}) });
    const asker = await bot(gated());
    await connect(asker, await helper(drawReply("5")));
    const old = await asker.start({ text: "tea" });
    await approvalOf(old);

    await republish(asker, botDocument(gated("price")));
    for (const run of [old, await asker.start({ text: "tea" })]) {
      await api.post(`/approvals/${(await approvalOf(run)).id}`, { decision: "approved" });
      expect((await reaches(run, "succeeded")).output).toBe("5");
    }
  });

  test("deleting a canvas fails the questions that wait in its mailbox", async ({ expect }) => {
    const { api, bot, connect, reaches } = portals();
    const document = documentOf(drawReceiver("subpipeline", {}, drawReceive({}, drawRespond(1))));
    const draft = await api.post("/pipelines", { name: "Calculator", document });
    const asker = await bot(drawAsk());
    await connect(asker, draft);
    const asking = await asker.start({ text: "tea" });
    await reaches(asking, "waiting");
    await api.delete(`/pipelines/${draft.id}`);
    expect((await reaches(asking, "succeeded")).output.message).toBe(
      '"Calculator" was deleted before it answered.',
    );
  });
}
