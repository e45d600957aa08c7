import fc from "fast-check";
import { describe, expect, it } from "vitest";
import type { Value, ValueObject } from "@/server/expressions/value";
import { documentOf, draw, drawStart } from "@/tests/support/documents";
import { sampleContracts as contracts } from "@/tests/support/sample-contracts";
import { captionOf } from "./caption";
import { validate } from "./validate";
import { checkConfig, checkWrite } from "./write-check";

const check = (type: string, config?: ValueObject) => checkConfig(contracts, { id: "n", type, config });
const url = "https://example.com/";
const receiver = (kind: string, config: Value) => ({ receivers: [{ id: "in", kind, config }] });
const route = (name: string) => ({ name, when: "true" });

describe("a config is refused", () => {
  it.each<[string, ValueObject, string, string]>([
    ["webhook_action", { url, method: "FETCH" }, "method", '`method` is "FETCH"; use one of GET, POST,'],
    ["webhook_action", { url, metod: "GET" }, "metod", "Rename it to `method`"],
    ["webhook_action", { url, constructor: 1 }, "constructor", "The fields here are"],
    ["webhook_action", {}, "url", "is required"],
    ["webhook_action", { url: 5 }, "url", "is a number; give text"],
    ["webhook_action", { url, auth: "header" }, "header_name", "is required"],
    ["webhook_action", { url, auth: "header", header_name: "X Y" }, "header_name", "can't name a header"],
    ["webhook_action", { url, headers: { "a\nb": "1" } }, "headers", "can't name a header"],
    ["webhook_action", { url, headers: ["a"] }, "headers", "is a list"],
    ["webhook_action", { url, token: { saved: false } }, "token", "null to delete it"],
    ["webhook_action", { url, retries: 1.5 }, "retries", "a whole number from 0 up to 10"],
    ["webhook_action", { url, output: "reply" }, "output", "such as exchange.reply"],
    ["webhook_action", { url, output: "exchange.a.b" }, "output", "such as exchange.a_b"],
    ["webhook_action", { url, output: "input.body" }, "output", "can't name a key"],
    ["webhook_action", { url, output: "exchange.__proto__" }, "output", "can't name a key"],
    ["respond", { status: "200" }, "status", "is text; give a whole number"],
    ["respond", { status: 99 }, "status", "is 99"],
    ["respond", { status: 2n ** 64n }, "status", "is 18446744073709551616"],
    ["respond", { status: null }, "status", "is null"],
    ["filter", { when: " " }, "when", "is required"],
    ["filter", { when: true }, "when", "written as text"],
    ["router", { routes: [] }, "routes", "at least one route"],
    ["router", { routes: ["a"] }, "routes.0", "an object of fields"],
    ["router", { routes: [{ name: "a" }] }, "routes.0.when", "is required"],
    ["router", { routes: [route("a"), route("a")] }, "routes.1.name", "as in an earlier item"],
    ["router", { routes: [route("done")] }, "routes.0.name", "already an output"],
    ["router", { routes: [route("a\nb")] }, "routes.0.name", "can't be a name"],
    ["router", { routes: Array.from({ length: 501 }, (_, n) => route(`r${n}`)) }, "routes", "at most 500"],
    ["oracle", { choices: ["a", "a"] }, "choices", "twice"],
    ["start", { receivers: [] }, "receivers", "at least one receiver"],
    ["start", { receivers: [{ kind: "desk" }] }, "receivers.0.id", "is required"],
    ["start", { receivers: [{ id: "a/b", kind: "desk" }] }, "receivers.0.id", "can't be an id"],
    ["start", { receivers: [{ id: "a", kind: "hotline" }] }, "receivers.0.config.line", "is required"],
    ["start", { receivers: [{ id: "a", kind: "desk", confg: {} }] }, "receivers.0.confg", "`config`"],
    ["start", { receivers: Array(2).fill({ id: "a", kind: "desk" }) }, "receivers.1.id", "its own id"],
    ["start", receiver("pigeon", {}), "receivers.0.kind", "use one of webhook"],
    ["start", receiver("desk", null), "receivers.0.config", "is null"],
    ["start", receiver("webhook", { reply: "later" }), "receivers.0.config.reply", "async, sync"],
    ["start", receiver("desk", { cron: "61 * * * *" }), "receivers.0.config.cron", "minute"],
    ["start", receiver("desk", { cron: "0 0 30 2 *" }), "receivers.0.config.cron", "never comes"],
    ["start", receiver("desk", { cron: "2999-01-01T00:00:00" }), "receivers.0.config.cron", "colon"],
    ["start", receiver("desk", { timezone: "Mars/Olympus" }), "receivers.0.config.timezone", "IANA"],
    [
      "start",
      receiver("webhook", { shape: { total: 5 } }),
      "receivers.0.config.shape",
      "looks like a sample",
    ],
    ["start", receiver("webhook", { shape: { type: "text" } }), "receivers.0.config.shape", "#/type"],
    [
      "start",
      receiver("webhook", { shape: { items: { requird: [] } } }),
      "receivers.0.config.shape",
      '"required"?',
    ],
    [
      "start",
      receiver("webhook", { shape: { properties: { a: 1 } } }),
      "receivers.0.config.shape",
      "#/properties/a",
    ],
  ])("%#: %s, at the field that is wrong", (type, config, field, words) => {
    const problems = check(type, config);
    expect(problems).toMatchObject([{ severity: "error", code: "invalid_config", node: "n", field }]);
    expect(`${problems[0]?.message} ${problems[0]?.fix}`).toContain(words);
  });

  it("without showing what may be a secret", () => {
    const problems = check("webhook_action", { url, tokn: "hunter2", password: ["hunter2"] });
    expect(problems).toHaveLength(2);
    expect(JSON.stringify(problems)).not.toContain("hunter2");
  });
});

describe("a config is saved", () => {
  it.each<[string, string, ValueObject | undefined]>([
    ["with no config", "router", undefined],
    ["with an unknown type", "teleport", { anything: 1 }],
    ["with an expression that doesn't parse", "filter", { when: "1 +" }],
    ["with a required secret left out", "webhook_action", { url, auth: "bearer" }],
    ["with nonsense in a hidden field", "webhook_action", { url, auth: "none", header_name: "X Y" }],
    ["with an empty text as a value", "set", { values: [{ key: "exchange.a", value: "" }] }],
    ["with null as a value", "set", { values: [{ key: "exchange.a", value: null }] }],
    ["with a route in any script", "router", { routes: [route("расчёт цены"), route("next")] }],
    ["with a receiver that has no config", "start", { receivers: [{ id: "a", kind: "webhook" }] }],
    ["with a schedule", "start", receiver("desk", { cron: "0 9 * * 1-5", timezone: "Asia/Tokyo" })],
    [
      "with a shape of another dialect",
      "start",
      receiver("webhook", { shape: { type: "string", nullable: true } }),
    ],
  ])("%s", (_, type, config) => expect(check(type, config)).toEqual([]));

  it.each<Value>(["text", "", null, { saved: true }])("with %j for a secret", (token) => {
    expect(check("webhook_action", { url, auth: "bearer", token })).toEqual([]);
  });
});

describe("a write", () => {
  const withCall = (config: ValueObject) => documentOf(drawStart(draw("call", "webhook_action", config)));
  const drifted = withCall({ url, legacy: { a: 1, b: 2 } });

  it("leaves a drifted config alone, whatever its order and its secrets", () => {
    for (const token of [{ saved: true }, "", null, "new"]) {
      expect(checkWrite(contracts, drifted, withCall({ token, legacy: { b: 2, a: 1 }, url }))).toEqual([]);
    }
  });

  it("checks a drifted config once it changes, or is new", () => {
    const changed = withCall({ url: `${url}x`, legacy: { a: 1, b: 2 } });
    expect(checkWrite(contracts, drifted, changed)).toMatchObject([{ node: "call", field: "legacy" }]);
    expect(checkWrite(contracts, undefined, drifted)).toMatchObject([{ node: "call", field: "legacy" }]);
  });

  it("checks a config that moves to another type", () => {
    const retyped = documentOf(drawStart(draw("call", "wait", { url, seconds: 1 })));
    expect(checkWrite(contracts, withCall({ url, seconds: 1 }), retyped)).toMatchObject([{ field: "url" }]);
  });

  it("refuses two nodes with one id, and a link to none", () => {
    const document = documentOf(drawStart([draw("a", "respond"), draw("a", "respond")]));
    document.links.push({ from: "a", to: "ghost" });
    expect(checkWrite(contracts, document, document).map((problem) => problem.message)).toEqual([
      'Two nodes have the id "a".',
      'A link goes from "a" to "ghost", and no node has the id "ghost".',
    ]);
  });
});

describe("any config at all", () => {
  const names = [...contracts.nodes, ...contracts.receivers].flatMap(({ fields }) => Object.keys(fields));
  const name = fc.constantFrom(...names, "id", "kind", "config", "name", "key", "value", "toString");
  const { value } = fc.letrec<{ value: Value }>((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom<Value>(null, true, 1, -1, 2n ** 70n, "", "a", "exchange.a", "{{", "webhook", "bearer"),
      fc.array(tie("value"), { maxLength: 3 }),
      fc.dictionary(name, tie("value"), { maxKeys: 4 }),
    ),
  }));
  const node = fc.constantFrom(...contracts.nodes).chain(({ type, fields }) => {
    const own = fc.constantFrom("stray", ...Object.keys(fields));
    return fc.dictionary(own, value, { maxKeys: 3 }).map((config) => draw("n", type, config));
  });

  it("is refused when written exactly if it drifts when stored, and never stops a save or a screen", () => {
    const property = fc.property(node, (drawn) => {
      const document = documentOf(drawn.type === "start" ? drawn : drawStart(drawn));
      const refused = checkWrite(contracts, undefined, document);
      const problems = validate(document, contracts, { pro: true });

      expect(checkWrite(contracts, document, structuredClone(document))).toEqual([]);
      expect(captionOf(contracts, drawn)).not.toBe("");
      if (drawn.type === "start") return;
      const drift = problems.filter((problem) => problem.code === "contract_drift");
      expect(drift.map((problem) => problem.field)).toEqual(refused.map((problem) => problem.field));
    });
    fc.assert(property, { seed: 1, numRuns: 1500 });
  });
});
