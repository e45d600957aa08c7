import { describe, expect, test } from "vitest";
import { providerNames } from "@/server/graph/providers";
import { connectModel, publishAgent } from "@/tests/support/agents";
import { useBackend } from "@/tests/support/backend";
import { inOrder, OFFERED_MODELS } from "@/tests/support/stand-ins/model";

const backend = useBackend();

const calculator = { kind: "calculator", name: "calculate" };
const calculate = (expression: string) => ({ name: "calculate", input: { expression } });

describe.each(providerNames)("the SDK of %s", (provider) => {
  test("streams an answer after tool calls, counts tokens, and remembers the turn", async () => {
    const { api } = await backend.createCabinet();
    const script = inOrder(
      { text: "Let me see.", calls: [calculate("6 * 7"), calculate("7 / 2")] },
      "Forty-two, and three and a half — готово 🚲",
      "You asked for two sums.",
    );
    const model = await connectModel(api, script, { provider });
    const agent = await publishAgent(api, {
      model: model.id,
      tools: [calculator, { kind: "time", name: "Который час" }],
    });

    const run = await agent.ask("Two sums, please", "ann");
    expect(run).toMatchObject({ status: "succeeded", output: "Forty-two, and three and a half — готово 🚲" });
    expect(model.asked[0]).toMatchObject({
      stream: true,
      system: "You work in support for a bicycle shop.\n\nAnswer the customer's question.",
      input: "Two sums, please",
    });
    expect(model.asked[1]?.results).toEqual(["42", "3.5"]);
    const { usage } = run.step.calls.find((call: { name: string }) => call.name === "turn-2").result;
    expect(usage.inputTokens).toBeGreaterThan(50);
    expect(usage.outputTokens).toBe(12);

    expect((await agent.ask("", "ann")).output).toBe("You asked for two sums.");
    expect(model.asked[2]?.messages.filter(({ role }) => role === "tool")).toHaveLength(2);
  });

  test.each([[[]], [[calculator]]])(
    "fills in a shape with an optional field, with tools %j",
    async (tools) => {
      const { api } = await backend.createCabinet();
      const model = await connectModel(api, inOrder("", '{"total": 9007199254740993}'), { provider });
      const properties = { total: { type: "integer" }, note: { type: "string" } };
      const shape = { type: "object", properties, required: ["total"] };
      const agent = await publishAgent(api, { model: model.id, shape, tools, temperature: 1.5 });

      expect((await agent.ask()).output).toEqual({ total: 9007199254740993n });
      expect(model.asked[0]?.system).toContain('"required":["total"]');
    },
  );

  test("leaves a tool's optional parameter optional", async () => {
    const { api } = await backend.createCabinet();
    const model = await connectModel(api, undefined, { provider });
    const properties = { order: { type: "string" }, note: { type: "string" } };
    const parameters = { type: "object", properties, required: ["order"] };
    const tools = [{ kind: "http", name: "find", url: `${model.url}/orders`, parameters }];

    await (await publishAgent(api, { model: model.id, tools })).ask();
    expect(model.asked[0]?.tools[0]?.parameters.required).toEqual(["order"]);
  });

  test("never takes half an answer for a whole one", async () => {
    const { api } = await backend.createCabinet();
    const script = inOrder(
      { text: "Your refund is not approved.", breaksOff: true },
      { text: "ref", cutOff: true },
    );
    const model = await connectModel(api, script, { provider });

    const broken = await (await publishAgent(api, { model: model.id, retries: 0 })).ask();
    expect(broken.error).toMatchObject({
      code: "model_unavailable",
      message: expect.stringContaining("broke off"),
    });
    const short = await (await publishAgent(api, { model: model.id, choices: ["ref", "refund"] })).ask();
    expect(short.error.code).toBe("answer_too_long");
  });

  test("tests a connection, lists its models, and names what is wrong with one", async () => {
    const { api } = await backend.createCabinet();
    const script = inOrder("OK", { status: 429, message: "Slow down." }, { status: 503 });
    const { id, connection } = await connectModel(api, script, { provider });
    const failure = async (changes: object) =>
      (await api.request("POST", "/models/test", { id, ...changes })).body.error;

    expect(await api.post("/models/test", connection)).toMatchObject({ answer: "OK" });
    expect((await api.post("/models/offered", { id })).items).toEqual(OFFERED_MODELS);
    expect(await failure({})).toMatchObject({
      code: "rate_limited",
      message: expect.stringContaining("Slow down."),
    });
    expect((await failure({})).code).toBe("model_unavailable");
    expect((await failure({ model: "stand-in-huge" })).code).toBe("no_such_model");

    const wrong = await failure({ apiKey: "zq-8f3e-wrong-77kx" });
    expect(wrong.code).toBe("wrong_key");
    expect(wrong.message).not.toMatch(/zq-8|77kx/);
    const unlisted = await api.request("POST", "/models/offered", { id, apiKey: "zq-8f3e-wrong-77kx" });
    expect(unlisted.body.error.code).toBe("wrong_key");
  });
});
