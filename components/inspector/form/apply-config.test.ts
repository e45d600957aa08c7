import { describe, expect, test } from "vitest";
import { contracts } from "@/server/contracts";
import type { Value } from "@/server/expressions/value";
import type { PipelineDocument } from "@/server/graph/document";
import { documentOf, draw, drawSet, drawStart } from "@/tests/support/documents";
import { applyEdit, type Edit, editField, type Order } from "./apply-config";

type Change = [path: string, value: Value | undefined, order?: Order];

/** Makes the changes in the form, and only then applies it, as when all but the last are refused. */
function edited(document: PipelineDocument, id: string, ...changes: Change[]): PipelineDocument {
  const node = document.nodes.find((each) => each.id === id)!;
  const start: Edit = { config: node.config ?? {}, orders: {} };
  const edit = changes.reduce((current, change) => editField(current, ...change), start);
  return applyEdit(contracts(), document, node, edit);
}

const configOf = (document: PipelineDocument, id: string) =>
  document.nodes.find((node) => node.id === id)?.config;

describe("a router's links", () => {
  const route = (name: string) => ({ name, when: "true" });
  const under = { a: draw("x", "respond"), b: draw("y", "respond"), otherwise: draw("z", "respond") };
  const document = documentOf(draw("router", "router", { routes: [route("a"), route("b")] }, under));
  const linksAfter = (...changes: Change[]) =>
    edited(document, "router", ...changes).links.map(({ output, to }) => `${output}:${to}`);

  test("follow a renamed route", () => {
    expect(linksAfter(["routes.0.name", "large"])).toEqual(["large:x", "b:y", "otherwise:z"]);
  });

  test("stay with routes that are reordered", () => {
    expect(linksAfter(["routes", [route("b"), route("a")], [1, 0]])).toEqual(["a:x", "b:y", "otherwise:z"]);
  });

  test("follow two routes that swap names", () => {
    expect(linksAfter(["routes.0.name", "b"], ["routes.1.name", "a"])).toEqual(["b:x", "a:y", "otherwise:z"]);
  });

  test("go with a removed route, also when another then takes its name", () => {
    expect(linksAfter(["routes", [route("b")], [1]], ["routes.0.name", "a"])).toEqual(["a:y", "otherwise:z"]);
  });

  test("follow a route through several changes of order", () => {
    const added: Change = ["routes", [route("a"), route("b"), route("c")], [0, 1, null]];
    const moved: Change = ["routes", [route("c"), route("b")], [2, 1]];
    expect(linksAfter(added, moved, ["routes.1.name", "d"])).toEqual(["d:y", "otherwise:z"]);
  });
});

describe("a key's readers", () => {
  const reader = draw("reply", "respond", { body: "{{ exchange.a }} {{ exchange.b }}" });
  const document = documentOf(drawStart(drawSet("set", { a: 1, b: 2 }, reader)));
  const bodyAfter = (...changes: Change[]) => configOf(edited(document, "set", ...changes), "reply")?.body;
  const b = { key: "exchange.b", value: 2 };

  test("follow its new name", () => {
    expect(bodyAfter(["values.0.key", "exchange.sum"])).toBe("{{ exchange.sum }} {{ exchange.b }}");
  });

  test("follow two keys that swap names", () => {
    const swap: Change[] = [
      ["values.0.key", "exchange.b"],
      ["values.1.key", "exchange.a"],
    ];
    expect(bodyAfter(...swap)).toBe("{{ exchange.b }} {{ exchange.a }}");
  });

  test("are left alone when the key is removed, and the next item moves into its place", () => {
    expect(bodyAfter(["values", [b], [1]])).toBe("{{ exchange.a }} {{ exchange.b }}");
  });

  test("follow it when a new item takes its old name, which that item keeps", () => {
    const values = [{ key: "exchange.c", value: 1 }, b, { key: "exchange.a", value: 3 }];
    const result = edited(document, "set", ["values", values, [0, 1, null]]);
    expect(configOf(result, "set")).toEqual({ values });
    expect(configOf(result, "reply")?.body).toBe("{{ exchange.c }} {{ exchange.b }}");
  });

  test("go back to the default name when the field is cleared, and it stays clear", () => {
    const loop = draw("loop", "foreach", { items: "[1]", item: "exchange.n", collect: "exchange.n" });
    const result = edited(documentOf(drawStart(loop)), "loop", ["item", undefined]);
    expect(configOf(result, "loop")).toEqual({ items: "[1]", collect: "exchange.item" });
  });

  test("follow a default name that is replaced, in the node's own fields too", () => {
    const config = { items: "[1]", collect: "exchange.item * 2" };
    const body = draw("reply", "respond", { body: "{{ exchange.item }}" });
    const result = edited(documentOf(drawStart(draw("loop", "foreach", config, { body }))), "loop", [
      "item",
      "exchange.n",
    ]);
    expect(configOf(result, "loop")).toEqual({ items: "[1]", item: "exchange.n", collect: "exchange.n * 2" });
    expect(configOf(result, "reply")?.body).toBe("{{ exchange.n }}");
  });
});

test("an edit keeps what a drifted config holds besides", () => {
  const document = documentOf(draw("call", "webhook_action", { url: "https://example.com", username: 5 }));
  expect(configOf(edited(document, "call", ["method", "GET"]), "call")).toEqual({
    url: "https://example.com",
    username: 5,
    method: "GET",
  });
});
