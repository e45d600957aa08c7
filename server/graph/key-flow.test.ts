import { describe, expect, it } from "vitest";
import { describeType } from "@/server/expressions/type-rules";
import type { Value, ValueObject } from "@/server/expressions/value";
import { documentOf, draw, drawSet, drawStart, type Drawn, type Under } from "@/tests/support/documents";
import { sampleContracts as contracts } from "@/tests/support/sample-contracts";
import { analyse } from "./key-flow";

const here = draw("here", "respond");
const url = "https://example.com/";

/** What the node `here` knows of a key, in words. */
function seen(root: Drawn, key: string, field?: string): string {
  const document = documentOf(root.type === "start" ? root : drawStart(root));
  const found = analyse(document, contracts).keysAt("here", field).get(key);
  if (!found) return "unknown";
  return `${found.optional ? "maybe " : ""}${describeType(found.type)}`;
}

const x = (root: Drawn, field?: string) => seen(root, "exchange.x", field);
const setX = (id: string, value: Value, next?: Drawn) => drawSet(id, { x: value }, next);
const router = (routes: Record<string, string>, under: Under, id = "router") =>
  draw(id, "router", { routes: Object.entries(routes).map(([name, when]) => ({ name, when })) }, under);
const fork = (under: Under) => router({ a: "input.body.a" }, { ...under, done: here });
const joined = (...branches: Drawn[]) => draw("all", "parallel", {}, { branches, done: here });
const filter = (when: string, under: Under) => draw("filter", "filter", { when }, under);

describe("a node", () => {
  it("sees its ancestors' keys, the nearest first", () => {
    expect(x(setX("a", 1, drawSet("b", { y: 1 }, here)))).toBe("a number");
    expect(x(setX("a", 1, setX("b", true, here)))).toBe("a boolean");
  });

  it("sees neither its siblings' keys nor its own", () => {
    expect(x(drawStart([setX("a", 1), here]))).toBe("unknown");
    expect(x(drawSet("here", { x: 1, y: "{{ exchange.x }}" }), "values.1.value")).toBe("unknown");
  });

  it("sees a call's answer under next, and its error under error", () => {
    const call = (under: Under) => draw("call", "webhook_action", { url, output: "exchange.x" }, under);
    expect([x(call({ next: here })), x(call({ error: here }))]).toEqual(["an object", "unknown"]);
    expect(seen(call({ next: here }), "exchange.error")).toBe("unknown");
    expect(seen(call({ error: here }), "exchange.error")).toBe("an object");
  });
});

describe("done", () => {
  it("is sure of a key only if every exit produces it", () => {
    expect(x(fork({ a: setX("a", 1), otherwise: setX("b", null) }))).toBe("a number or null");
    expect(x(fork({ a: setX("a", 1) }))).toBe("maybe a number");
    expect(x(joined(filter("true", { next: setX("a", 1) })))).toBe("maybe a number");
  });

  it("keeps the earlier value of a key that an exit may not set again", () => {
    expect(x(setX("first", null, fork({ a: setX("a", 1) })))).toBe("null or a number");
  });

  it("takes the later of two children's keys", () => {
    const both = (second: Drawn) => joined(drawSet("top", { y: 1 }, [setX("a", 1), second]));
    expect(x(both(setX("b", true)))).toBe("a boolean");
    expect(x(both(filter("true", { next: setX("b", true) })))).toBe("a number or a boolean");
  });

  it("counts an error output only when it is connected", () => {
    const call = (under: Under) =>
      joined(draw("call", "webhook_action", { url, output: "exchange.x" }, under));
    expect(x(call({}))).toBe("an object");
    expect(x(call({ error: draw("sorry", "respond") }))).toBe("maybe an object");
  });

  it("doesn't count an otherwise that no value of an enum can reach", () => {
    const routed = (b: string) => {
      const routes = router(
        { a: "exchange.verdict == 'a'", b },
        { a: setX("a", 1), b: setX("b", 2), done: here },
      );
      return x(draw("ask", "oracle", { choices: ["a", "b", "c"] }, { next: routes }));
    };
    expect(routed("exchange.verdict in ['b', 'c']")).toBe("a number");
    expect(routed("!('a' == exchange.verdict)")).toBe("a number");
    expect(routed("exchange.verdict == 'b'")).toBe("maybe a number");
    expect(routed("exchange.verdict != 'a' && input.body.ok")).toBe("maybe a number");
  });

  it("forgets what was ruled out of an enum once the key is set again", () => {
    const ask = (id: string, next: Drawn) => draw(id, "oracle", { choices: ["a", "b"] }, { next });
    const onlyA = router({ a: "exchange.verdict == 'a'" }, { a: setX("a", 1), done: here });
    const under = (next: Drawn) => x(ask("ask", filter("exchange.verdict == 'a'", { next })));
    expect(under(onlyA)).toBe("a number");
    expect(under(ask("again", onlyA))).toBe("maybe a number");
  });
});

describe("a loop", () => {
  const foreach = (config: ValueObject, under: Under, id = "loop") =>
    draw(id, "foreach", { items: "[1, 2]", ...config }, under);
  const repeat = (config: ValueObject, under: Under = { body: here }) =>
    draw("loop", "repeat", { until: "true", state: "exchange.x", ...config }, under);

  it("shows its body's keys only to the fields read after it", () => {
    const loop = foreach({}, { body: setX("a", 1) }, "here");
    expect([x(loop, "collect"), x(loop, "items")]).toEqual(["a number", "unknown"]);
    expect(x(foreach({}, { body: setX("a", 1), done: here }))).toBe("unknown");
    expect(x(joined(foreach({ item: "exchange.x" }, { body: setX("a", 1) })))).toBe("unknown");
  });

  it("collects its expression, or else its items, or else nulls", () => {
    const under = { body: drawSet("a", { y: true }), done: here };
    const output = "exchange.x";
    expect(x(foreach({ output, collect: "exchange.y" }, under))).toBe("a list of booleans");
    expect(x(foreach({ output }, under))).toBe("a list of numbers");
    expect(x(repeat({ output, state: "exchange.s" }, under))).toBe("a list of nulls");
  });

  it("gives its state the types of every turn", () => {
    expect(x(repeat({ initial: 1 }))).toBe("a number");
    expect(x(repeat({ initial: 1, advance: "exchange.x + 1" }))).toBe("a number");
    expect(x(repeat({ advance: "exchange.y" }, { body: drawSet("a", { y: 1 }, here) }))).toBe(
      "null or a number",
    );
  });

  it("gives up on a state whose type grows with each turn", () => {
    expect(x(repeat({ initial: 1, advance: "[exchange.x]" }))).toBe("any value");
  });
});

describe("Start", () => {
  const receivers = [
    { id: "hook", kind: "webhook" },
    { id: "front", kind: "desk" },
  ];
  const start = (next: Drawn) => draw("start", "start", { receivers }, { next });
  const text = (next: Drawn, field?: string) => seen(start(next), "input.text", field);

  it("gives its receivers' keys, for sure only if all of them do", () => {
    expect(seen(drawStart(here), "input.text")).toBe("unknown");
    expect(text(here)).toBe("maybe text");
    expect(seen(start(here), "input.entry_kind")).toBe("one of 'webhook', 'desk'");
    expect(seen(start(here), "input.receiver")).toBe("one of 'hook', 'front'");
  });

  it("gives one receiver's keys below a test of which it was", () => {
    expect(text(filter("input.entry_kind == 'desk'", { next: here }))).toBe("text");
    expect(text(filter("input.receiver == 'hook'", { else: here }))).toBe("text");
    expect(text(filter("input.receiver == 'front' || true", { next: here }))).toBe("maybe text");
    expect(text(router({ a: "input.receiver == 'hook'", b: "true" }, {}, "here"), "routes.1.when")).toBe(
      "text",
    );
  });

  it("is sure of a key where has() found it, and only there", () => {
    expect(text(filter("has(input.text)", { next: here }))).toBe("text");
    expect(text(filter("has(input.text)", { else: here }))).toBe("maybe text");
    expect(text(router({ a: "!has(input.text)" }, { otherwise: here }))).toBe("text");
    expect(text(router({ a: "has(input.text)" }, { done: here }))).toBe("maybe text");
  });

  it("lends its keys to a node that isn't linked yet", () => {
    const { keysAt } = analyse(documentOf(drawStart([]), here), contracts);
    expect(keysAt("here").keys()).toContain("input.body");
  });
});

it("stays small where each node doubles a type", () => {
  let chain = here;
  for (let index = 0; index < 200; index++) {
    chain = setX(`n${index}`, { left: "{{ exchange.x }}", right: "{{ exchange.x }}" }, chain);
  }
  const found = analyse(documentOf(drawStart(setX("first", 1, chain))), contracts)
    .keysAt("here")
    .get("exchange.x");
  expect(JSON.stringify(found).length).toBeLessThan(1_000_000);
});
