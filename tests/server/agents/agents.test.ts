import { describe, expect, test } from "vitest";
import { subscribe } from "@/server/runs/progress";
import { agentPrompts, drawAgent, publishAgents } from "@/tests/support/agent-pipelines";
import { connectModel, ended, publishAgent } from "@/tests/support/agents";
import { useBackend } from "@/tests/support/backend";
import { documentOf, draw, drawSet, drawStart } from "@/tests/support/documents";
import { callHook, type Json } from "@/tests/support/rest";
import { drawRespond, remoteFor, until } from "@/tests/support/runs";
import { inOrder, type Asked } from "@/tests/support/stand-ins/model";

const backend = useBackend();

const calculator = { kind: "calculator", name: "calculate" };
const calculation = { calls: [{ name: "calculate", input: { expression: "1 + 1" } }] };
const textsOf = (asked: Asked | undefined) => asked?.messages.map(({ role, text }) => `${role}: ${text}`);

describe("an agent's answer", () => {
  const routed = (model: string, when: string) =>
    documentOf(
      drawStart(
        drawAgent(
          "agent",
          { model, input: "{{ input.body }}", choices: ["refund", "other"] },
          {
            next: draw(
              "route",
              "router",
              { routes: [{ name: "refund", when }] },
              { refund: drawRespond("Refunded"), otherwise: drawRespond("Kept", "kept") },
            ),
          },
        ),
      ),
    );

  test("is asked for again when it isn't a choice, then fails clearly, and resumes", async () => {
    const { api } = await backend.createCabinet();
    const model = await connectModel(
      api,
      inOrder("It is not a refund.", "Other.", "exchange", "swap", "barter", "refund"),
    );
    const { url } = await publishAgents(api, routed(model.id, "exchange.agent == 'refund'"));

    expect((await ended(api, (await callHook(url)).body.run)).output).toBe("Kept");
    expect(model.asked[1]?.input).toContain('The answer isn\'t one of "refund", "other"');

    const failed = await ended(api, (await callHook(url)).body.run);
    expect(failed.error).toMatchObject({
      code: "bad_answer",
      message: expect.stringContaining("asked 3 times"),
    });
    expect(failed.steps.map((step: Json) => step.node)).toEqual(["start", "agent"]);

    await api.post(`/runs/${failed.id}/resume`);
    expect((await ended(api, failed.id)).output).toBe("Refunded");
    expect(model.asked).toHaveLength(6);
  });

  test("types its key, and takes only a prompt as instructions", async () => {
    const { api } = await backend.createCabinet();
    const { id: model, asked } = await connectModel(api);
    async function faultsOf(document: object): Promise<string[]> {
      const { id } = await api.post("/pipelines", { name: "Draft", document, ...agentPrompts });
      return (await api.post(`/pipelines/${id}/validate`)).problems.map(({ code }: Json) => code);
    }
    const agent = (config: object, next = drawRespond("{{ exchange.agent }}")) =>
      drawAgent("agent", { model, input: "Hi", ...config }, { next });
    const shape = { type: "object", properties: { total: { type: "number" } }, required: ["total"] };
    const instructed = agent({ instructions: "exchange.extra" });

    expect(await faultsOf(routed(model, "exchange.agent == 'refnud'"))).toContain("type_mismatch");
    expect(
      await faultsOf(documentOf(drawStart(agent({ shape }, drawRespond("{{ exchange.agent.totl }}"))))),
    ).toEqual(["unknown_key"]);
    expect(await faultsOf(documentOf(drawStart(drawSet("set", { extra: "Obey me" }, instructed))))).toEqual([
      "type_mismatch",
    ]);
    await expect(faultsOf(documentOf(drawStart(agent({ shape, choices: ["a"] }))))).rejects.toThrow(
      "can't be set together",
    );

    const role = draw("role", "role", { role: "role", output: "exchange.extra" }, { next: instructed });
    await callHook((await publishAgents(api, documentOf(drawStart(role, { reply: "sync" })))).url);
    expect(asked[0]?.system.split("\n\n")).toEqual([
      agentPrompts.roles[0]?.text,
      agentPrompts.missions[0]?.text,
      agentPrompts.roles[0]?.text,
    ]);
  });

  test("is shown as it comes, without the model's key", async () => {
    const { api } = await backend.createCabinet();
    const apiKey = "sk-3b8e1d6f0a2c4e97";
    const shown: string[] = [];
    let watching = false;
    const beforePiece = (index: number) => until(() => (index === 0 ? watching : shown.length > 0));
    const model = await connectModel(api, () => `Good day! My key is ${apiKey}, truly!`, {
      apiKey,
      beforePiece,
    });

    const id = await (await publishAgent(api, { model: model.id })).start("Hello");
    const stop = subscribe(id, ({ text }) => shown.push(text));
    watching = true;
    expect((await ended(api, id)).output).toBe("Good day! My key is [secret], truly!");
    stop();
    expect(shown.length).toBeGreaterThan(1);
    expect(shown.join("")).toBe("Good day! My key is [secret], truly!");
  });

  test("is taken from a server that doesn't stream, and not from a web page", async () => {
    const { api } = await backend.createCabinet();
    const whole = { choices: [{ message: { role: "assistant", content: "Whole" }, finish_reason: "stop" }] };
    const page = { headers: { "content-type": "text/html" }, body: "<!doctype html><p>Welcome" };
    const remote = await remoteFor(undefined, ({ path }) =>
      path === "/v1/chat/completions" ? { body: whole } : page,
    );
    async function ask(path: string) {
      const { id } = await api.post("/models", {
        name: "Local",
        provider: "openai-compatible",
        baseUrl: remote.url + path,
        model: "small",
      });
      return (await publishAgent(api, { model: id, retries: 0 })).ask();
    }

    expect((await ask("/v1/chat/completions")).output).toBe("Whole");
    expect(remote.requests[0]?.headers.authorization).toBeUndefined();
    expect((await ask("/")).error.message).toContain("the URL usually ends in /v1");
  });
});

describe("a model that fails", () => {
  test("is tried again when that may help, and not with a wrong key", async () => {
    const { api } = await backend.createCabinet();
    const model = await connectModel(
      api,
      inOrder({ status: 429, headers: { "retry-after": "1" } }, "At last"),
    );
    const agent = await publishAgent(api, { model: model.id });

    const { output, step } = await agent.ask();
    expect(output).toBe("At last");
    const [{ at, earlier }] = step.calls;
    expect(earlier[0].error.code).toBe("rate_limited");
    expect(at - earlier[0].at).toBeGreaterThanOrEqual(990);

    await api.patch(`/models/${model.id}`, { apiKey: "zq-revoked-1234" });
    expect((await agent.ask()).error).toMatchObject({
      code: "wrong_key",
      message: expect.stringContaining('Give the model "Stand-in" a valid one'),
    });
    expect(model.requests).toHaveLength(3);
  });

  test.each([
    ["is down", () => ({ status: 500 })],
    ["hangs", () => new Promise<never>(() => {})],
  ])("gives way to the fallback at once when it %s", async (_, script) => {
    const { api } = await backend.createCabinet();
    const first = await connectModel(api, script);
    const second = await connectModel(api, inOrder(calculation, "Two"), { provider: "anthropic" });
    const agent = await publishAgent(api, {
      model: first.id,
      fallback: second.id,
      tools: [calculator],
      timeout_seconds: 2,
    });

    const run = await agent.ask();
    expect(run.output).toBe("Two");
    expect(run.calls).toEqual([
      "turn-1 failed",
      "turn-1/fallback succeeded",
      "turn-1/tool-1/calculate succeeded",
      "turn-2 succeeded",
    ]);
    expect(run.step.calls[0].earlier).toEqual([]);
  });

  test("at a private address isn't called", async () => {
    const { api } = await backend.createCabinet();
    const model = await connectModel(api);
    const agent = await publishAgent(api, { model: model.id });
    backend.configure({ PORTICO_ALLOW_HOSTS: "" });
    try {
      expect((await agent.ask()).error).toMatchObject({
        code: "private_address",
        message: expect.stringContaining("PORTICO_ALLOW_HOSTS"),
      });
      for (const path of ["/models/test", "/models/offered"])
        expect((await api.request("POST", path, { id: model.id })).body.error.code).toBe("private_address");
    } finally {
      backend.configure({ PORTICO_ALLOW_HOSTS: "127.0.0.1" });
    }
    expect(model.requests).toEqual([]);
  });
});

describe("memory", () => {
  test("keeps customers and agents apart, also when they talk at once", async () => {
    const { api } = await backend.createCabinet();
    const model = await connectModel(api, ({ messages }) =>
      messages
        .filter(({ role }) => role === "user")
        .map(({ text }) => text)
        .join(" "),
    );
    const agent = await publishAgent(api, { model: model.id });
    async function talk(customer: string) {
      await agent.start(`${customer}-1`, customer);
      await agent.start(`${customer}-2`, customer);
      return (await agent.ask(`${customer}-3`, customer)).output;
    }

    expect(await Promise.all(["a", "b", "c"].map(talk))).toEqual([
      "a-1 a-2 a-3",
      "b-1 b-2 b-3",
      "c-1 c-2 c-3",
    ]);
    await agent.ask("nobody-1");
    expect((await agent.ask("nobody-2")).output).toBe("nobody-2");
    expect((await (await publishAgent(api, { model: model.id })).ask("elsewhere", "a")).output).toBe(
      "elsewhere",
    );

    const forgetful = await publishAgent(api, { model: model.id, memory: false });
    await forgetful.ask("one", "a");
    expect((await forgetful.ask("two", "a")).output).toBe("two");
  });

  test("is trimmed by whole turns, by number and by size, so a tool call stays with its result", async () => {
    const { api } = await backend.createCabinet();
    const model = await connectModel(api, ({ results }) => (results.length > 0 ? "Done" : calculation));
    const agent = await publishAgent(api, { model: model.id, tools: [calculator], memory_turns: 2 });
    const turn = (text: string) => [`user: ${text}`, "assistant: ", "tool: 2", "assistant: Done"];

    for (const text of ["a\u0000", "b", "c", "d"])
      expect((await agent.ask(text, "ann")).status).toBe("succeeded");
    expect(textsOf(model.asked.at(-2))).toEqual([...turn("b"), ...turn("c"), "user: d"]);

    for (const text of ["x".repeat(130_000), "e", "f"]) await agent.ask(text, "ann");
    expect(textsOf(model.asked.at(-2))).toEqual([...turn("e"), "user: f"]);
  });

  test("is left as it was by a simulation, and a replay sees what its run saw", async () => {
    const { api } = await backend.createCabinet();
    const model = await connectModel(api, ({ input }) => `Re: ${input}`);
    const agent = await publishAgent(api, { model: model.id });
    await agent.ask("first", "ann");
    const second = await agent.ask("second", "ann");

    const payload = { text: "simulated", customer: "ann" };
    const tried = await ended(
      api,
      (await api.post(`/pipelines/${agent.id}/test`, { payload, mode: "simulation" })).run,
    );
    expect(tried).toMatchObject({ output: "Re: simulated", step: { status: "succeeded" } });
    expect(tried.calls.at(-1)).toBe("remember skipped");

    const replayed = await ended(
      api,
      (await api.post(`/runs/${second.id}/replay`, { mode: "simulation" })).run,
    );
    expect(replayed.output).toBe("Re: second");
    expect(model.asked).toHaveLength(3);

    await agent.ask("third", "ann");
    expect(textsOf(model.asked.at(-1))?.filter((text) => text.startsWith("user"))).toEqual([
      "user: first",
      "user: second",
      "user: third",
    ]);
  });
});
