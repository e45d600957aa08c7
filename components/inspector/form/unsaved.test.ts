import { expect, test } from "vitest";
import { contracts } from "@/server/contracts";
import type { ValueObject } from "@/server/expressions/value";
import { analyse } from "@/server/graph/key-flow";
import { documentOf, draw, drawSet, drawStart } from "@/tests/support/documents";
import { isWritable } from "./problems";
import { rebase, withUnsaved } from "./unsaved";

const call = (config: ValueObject) => ({
  id: "call",
  type: "webhook_action",
  config: { url: "https://example.com", auth: "bearer", ...config },
});

const typedOver = (base: ValueObject, typed: ValueObject) => ({
  base: call(base),
  refused: { config: call({ retries: 99, ...typed }).config, orders: {} },
  texts: {},
});

test("an unsaved form gives way when undo changes its node", () => {
  expect(rebase(contracts(), typedOver({}, {}), call({ method: "GET" }))).toBeUndefined();
});

test("it stays when a save swaps a secret for its marker, and doesn't send that secret again", () => {
  const unsaved = typedOver({ token: "first" }, { token: "first" });
  expect(rebase(contracts(), unsaved, call({ token: { saved: true } }))?.refused?.config).toMatchObject({
    retries: 99,
    token: { saved: true },
  });
});

test("it keeps a secret that is newer than the saved one", () => {
  const unsaved = typedOver({ token: "first" }, { token: "second" });
  expect(rebase(contracts(), unsaved, call({ token: { saved: true } }))?.refused?.config.token).toBe(
    "second",
  );
});

test("a typed secret is held back while its URL has no fixed origin", () => {
  const url = "https://{{ input.body.host }}/orders";
  expect(isWritable(contracts(), call({}), call({ url, token: "typed" }))).toBe(false);
  expect(isWritable(contracts(), call({}), call({ url, token: { saved: true } }))).toBe(true);
  expect(isWritable(contracts(), call({}), call({ token: "typed" }))).toBe(true);
});

test("a drifted config takes a new secret, and no other change until it fits", () => {
  const drifted = call({ colour: "red" });
  expect(isWritable(contracts(), drifted, call({ colour: "red", token: "typed" }))).toBe(true);
  expect(isWritable(contracts(), drifted, call({ colour: "red", method: "GET" }))).toBe(false);
  expect(isWritable(contracts(), drifted, call({ method: "GET" }))).toBe(true);
});

test("a loop's body sees the state that was named in its unsaved form", () => {
  const document = documentOf(drawStart(draw("loop", "repeat", undefined, { body: drawSet("page", {}) })));
  const refused = { config: { state: "exchange.page", initial: 1 }, orders: {} };
  const forms = { "nightly/loop": { base: { id: "loop", type: "repeat" }, refused, texts: {} } };
  const { keysAt } = analyse(withUnsaved(document, "nightly", forms), contracts());
  expect(keysAt("page").get("exchange.page")?.type).toEqual({ kind: "number" });
  expect(withUnsaved(document, "another", forms)).toBe(document);
});
