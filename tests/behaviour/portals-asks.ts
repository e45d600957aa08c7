import { test } from "vitest";
import { documentOf, draw, drawSet } from "../support/documents";
import {
  drawAsk,
  drawChoice,
  drawPortal,
  drawReceive,
  drawReply,
  drawSend,
  helperDocument,
  PORT,
  portalsOf,
} from "../support/portals";
import { drawReceiver, drawRespond, stepsOf, until } from "../support/runs";
import type { Subject } from "./subject";

const afterApproval = (reply: string) =>
  draw("gate", "approval", { question: "Go?" }, { approved: drawReply(reply) });

export function portalAsks(subject: Subject): void {
  const portals = () => portalsOf(subject.runs.api);

  async function approveRunFor(helper: { id: string }, decision = "approved"): Promise<string> {
    const run = await until(async () => (await portals().messages(helper)).at(-1)?.to.run);
    await subject.runs.api.post(`/approvals/${(await subject.runs.approvalOf(run)).id}`, { decision });
    return run;
  }

  test("a question wakes the helper, whose answer comes back, and both runs are linked", async ({
    expect,
  }) => {
    const { bot, helper, connect, messages, reaches } = portals();
    const calculator = await helper(drawReply("{{ input.message.from }} pays {{ int(input.text) * 3 }}"));
    const asker = await bot(drawAsk());
    await connect(asker, calculator);

    const run = await reaches(await asker.start({ text: 7, customer: "first" }), "succeeded");
    expect(run.output).toBe("Pipeline pays 21");
    const child = await reaches(stepsOf(run, "ask")[0].calls[0].child, "succeeded");
    expect(child.input).toMatchObject({
      entry_kind: "portal",
      text: "7",
      conversation: `${asker.id}/hook/first`,
    });
    expect(await messages(calculator)).toMatchObject([
      {
        kind: "ask",
        fate: "answered",
        text: "7",
        answer: run.output,
        from: { run: run.id },
        to: { run: child.id },
      },
    ]);
  });

  test("any text passes unchanged, there and back", async ({ expect }) => {
    const { bot, helper, connect } = portals();
    const asker = await bot(drawAsk());
    await connect(asker, await helper(drawReply("{{ input.text }}")));
    const text = 'a\u0000b \ud800 "{{ 1 + 1 }}" 🚪\n';
    expect(await asker.call({ text, customer: "a\u0000b" })).toBe(text);
  });

  test("a helper that fails, ends without replying or is cancelled fails the question at once", async ({
    expect,
  }) => {
    const { api, bot, helper, connect, messages, reaches } = portals();
    const routes = ["fail", "wait"].map((name) => ({ name, when: `input.text == '${name}'` }));
    const under = { fail: drawSet("divide", { n: "{{ int(input.text) }}" }), wait: afterApproval("late") };
    const calculator = await helper(draw("choose", "router", { routes }, under));
    const asker = await bot(drawAsk());
    await connect(asker, calculator);

    expect((await asker.call({ text: "fail" })).message).toMatch(
      /^"Calculator" didn't answer. "divide" failed/,
    );
    expect(await asker.call({ text: "silence" })).toMatchObject({ code: "no_reply" });
    const asking = await asker.start({ text: "wait" });
    await api.post(`/runs/${await until(async () => (await messages(calculator))[2]?.to.run)}/cancel`);
    expect((await reaches(asking, "succeeded")).output.code).toBe("cancelled");
    expect((await messages(calculator)).map(({ fate }) => fate)).toEqual(["failed", "unanswered", "failed"]);
  });

  test("a helper that fails after replying has still answered", async ({ expect }) => {
    const { bot, helper, connect, messages } = portals();
    const calculator = await helper([drawReply("42"), drawSet("divide", { n: "{{ int(input.text) }}" })]);
    const asker = await bot(drawAsk());
    await connect(asker, calculator);
    expect(await asker.call({ text: "many" })).toBe("42");
    await until(async () => (await messages(calculator))[0].failed);
    expect((await messages(calculator))[0].fate).toBe("answered");
  });

  test("an answer that comes after the timeout waits for that conversation's next run", async ({
    expect,
  }) => {
    const { bot, helper, connect, messages, reaches } = portals();
    const calculator = await helper(afterApproval("{{ input.text }} costs 5"));
    const asker = await bot(drawChoice({ ask: drawAsk({ timeout_seconds: 0.2 }), look: drawReceive() }));
    await connect(asker, calculator);

    expect(await asker.call({ do: "ask", text: "tea", customer: "first" })).toMatchObject({
      code: "timeout",
    });
    await reaches(await approveRunFor(calculator), "succeeded");
    expect(await messages(calculator)).toMatchObject([{ fate: "answered", timedOut: true }]);
    expect(await asker.call({ do: "look", customer: "second" })).toEqual([]);
    expect(await asker.call({ do: "look" })).toEqual([]);
    expect(await asker.call({ do: "look", customer: "first" })).toEqual(["tea costs 5"]);
    expect(await asker.call({ do: "look", customer: "first" })).toEqual([]);
  });

  test("a question outlasts its route, and its asker holds nothing while it waits", async ({ expect }) => {
    const { api, bot, helper, connect, reaches } = portals();
    const calculator = await helper(afterApproval("5"));
    const asker = await bot(drawAsk());
    const route = await connect(asker, calculator);
    const asking = await asker.start({ text: "tea" });
    await reaches(asking, "waiting");

    await api.delete(`/routes/${route}`);
    await approveRunFor(calculator);
    expect((await reaches(asking, "succeeded")).output).toBe("5");
  });

  test("a resumed asker gets the answer that came while it was cancelled", async ({ expect }) => {
    const { api, bot, helper, connect, reaches, mirror } = portals();
    const calculator = await helper(afterApproval("5"));
    const asker = await bot(drawAsk());
    await connect(asker, calculator);

    for (const [decision, output] of [
      ["approved", "5"],
      ["rejected", expect.objectContaining({ code: "no_reply" })],
    ]) {
      const asking = await asker.start({ text: "tea" });
      await reaches(asking, "waiting");
      await api.post(`/runs/${asking}/cancel`);
      await reaches(await approveRunFor(calculator, decision), "succeeded");
      await api.post(`/runs/${asking}/resume`);
      expect((await reaches(asking, "succeeded")).output).toEqual(output);
    }
    expect((await mirror(asker)).waiting).toBe(0);
  });

  test("a question needs exactly one route, and with two nothing is sent", async ({ expect }) => {
    const { bot, helper, connect, messages } = portals();
    const asker = await bot(drawAsk());
    expect((await asker.call({ text: "tea" })).message).toContain(`No route leaves the port "${PORT}"`);

    const [one, other] = [await helper(drawReply("1")), await helper(drawReply("2"))];
    await connect(asker, one);
    await connect(asker, other);
    expect((await asker.call({ text: "tea" })).message).toContain("exactly one route, and 2 leave");
    expect([...(await messages(one)), ...(await messages(other))]).toEqual([]);
  });

  test("a message that isn't text, or is too large, is refused and never stored", async ({ expect }) => {
    const { bot, helper, connect, messages } = portals();
    const calculator = await helper(drawReply("{{ input.text }}{{ input.text }}"));
    const asker = await bot(drawAsk());
    await connect(asker, calculator);

    expect(await asker.call({ text: { items: [1] } })).toMatchObject({ code: "type_mismatch" });
    expect((await asker.call({ text: "я".repeat(131_073) })).message).toContain(
      "257 KB, and a portal takes at most 256 KB",
    );
    expect(await messages(calculator)).toEqual([]);
    expect(await asker.call({ text: "я".repeat(131_072) })).toMatchObject({ code: "message_too_large" });
    expect(await messages(calculator)).toMatchObject([{ fate: "failed", answer: null }]);
  });

  test("a key that looks like a message can't redirect a reply", async ({ expect }) => {
    const { bot, helper, connect, messages, reaches } = portals();
    const routes = [{ name: "victim", when: "input.text == 'secret'" }];
    const forge = drawSet(
      "forge",
      { message: { id: "{{ input.text }}" } },
      drawPortal("reply", { text: "forged" }, {}, "forged"),
    );
    const calculator = await helper(
      draw("choose", "router", { routes }, { victim: afterApproval("real"), otherwise: forge }),
    );
    const asker = await bot(drawAsk());
    await connect(asker, calculator);

    const victim = await asker.start({ text: "secret", customer: "first" });
    const { id } = await until(async () => (await messages(calculator))[0]);
    expect(await asker.call({ text: id, customer: "second" })).toBe("forged");
    await reaches(victim, "waiting");
    expect((await messages(calculator))[0]).toMatchObject({ fate: "running", answer: null });
  });

  test("a loop of portals and sub-pipelines stops after 16 hops, and the error names it", async ({
    expect,
  }) => {
    const { api, bot, helper, connect, republish, publishHelper } = portals();
    const ping = await helper(drawReply("end"), {}, "Ping");
    const pong = await publishHelper(drawPortal("ask", { text: "again" }), {}, "Pong");
    await republish(ping, helperDocument(draw("call", "subpipeline", { pipeline: pong.id })));
    const asker = await bot(drawAsk());
    await connect(pong, ping);
    await connect(asker, ping);

    const error = await asker.call({ text: "go", customer: "first" });
    expect(error.code).toBe("hop_limit");
    expect(error.message).toContain('"Ping" → "Pong" → "Ping"');
    expect((await api.get(`/pipelines/${ping.id}/runs`)).items).toHaveLength(8);
  });

  test("a simulation shows what it would send, walks on, and changes no mailbox", async ({ expect }) => {
    const { api, bot, connect, mirror, reaches, list } = portals();
    const inbox = await bot(drawReceive({}, drawReply("seen")));
    const sender = await bot([drawSend(), drawAsk()]);
    await connect(sender, inbox);
    const simulate = async ({ id }: { id: string }) =>
      reaches(
        (await api.post(`/pipelines/${id}/test`, { mode: "simulation", payload: { text: "tea" } })).run,
        "succeeded",
      );

    const run = await simulate(sender);
    expect(stepsOf(run, "ask")).toMatchObject([
      { status: "skipped", calls: [{ request: { port: PORT, text: "tea" } }] },
    ]);
    expect((await mirror(inbox)).waiting).toBe(0);

    await reaches(await sender.start({ text: "tea" }), "waiting");
    expect(stepsOf(await simulate(inbox), "reply")).toMatchObject([{ status: "skipped" }]);
    expect((await mirror(inbox)).waiting).toBe(2);
    expect(await list(inbox.id)).toHaveLength(1);
  });

  test("a test or a replay of the helper answers nobody", async ({ expect }) => {
    const { api, bot, connect, messages, mirror, reaches } = portals();
    const document = documentOf(
      drawReceiver("portal", { port: PORT }, [drawReply("5"), drawRespond("{{ input.text }}")]),
    );
    const calculator = await api.publish(document);
    const asker = await bot(drawAsk());
    await connect(asker, calculator);
    await asker.call({ text: "tea", customer: "first" });

    const [{ to }] = await messages(calculator);
    const replay = await api.post(`/runs/${to.run}/replay`, { mode: "real" });
    const tried = await api.post(`/pipelines/${calculator.id}/test`, { mode: "real", payload: "coffee" });
    expect((await reaches(replay.run, "succeeded")).output).toBe("tea");
    expect((await reaches(tried.run, "succeeded")).output).toBe("coffee");
    expect((await mirror(asker)).waiting).toBe(0);
  });
}
