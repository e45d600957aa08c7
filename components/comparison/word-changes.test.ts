import { expect, test } from "vitest";
import { contracts } from "@/server/contracts";
import type { ValueObject } from "@/server/expressions/value";
import { diffDocuments } from "@/server/graph/diff";
import { wordChange } from "./word-changes";

const vocabulary = {
  contracts: contracts(),
  references: {
    pro: false,
    credential: [{ id: "c1", name: "Orders API", kind: "bearer", origin: "https://example.com" }],
  },
};

function worded(type: string, before: ValueObject, after: ValueObject) {
  const [from, to] = [
    { id: "node", type, config: before },
    { id: "node", type, config: after },
  ];
  const [entry] = diffDocuments({ nodes: [from], links: [] }, { nodes: [to], links: [] }).nodes.changed;
  return entry?.changes.map((change) => wordChange(vocabulary, to, change));
}

test("a field in a list is named through its item", () => {
  const routes = (when: string) => ({ routes: [{ name: "large", when }] });
  expect(worded("router", routes("a > 1"), routes("a > 2"))).toEqual([
    { label: "Routes › large › When", before: "a > 1", after: "a > 2" },
  ]);
});

test("an unset field shows its default, a reference its name, and a secret only that it is saved", () => {
  expect(worded("webhook_action", { token: { saved: true } }, { method: "GET", credential: "c1" })).toEqual([
    { label: "Token", before: "•••••• saved" },
    { label: "Method", before: "POST", after: "GET" },
    { label: "Saved credential", after: "Orders API" },
  ]);
});

test("text that looks like a number is told from one", () => {
  expect(worded("respond", { body: { order: { id: 1 } } }, { body: { order: { id: "1" } } })).toEqual([
    { label: "Body › order.id", before: "1", after: '"1"' },
  ]);
});
