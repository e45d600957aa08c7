import fc from "fast-check";
import { expect, test } from "vitest";
import { Refusal } from "@/server/foundations/refusal";
import type { PipelineDocument } from "@/server/graph/document";
import { outputOf, treeOf } from "@/server/graph/tree";
import { arrangedLike } from "./arrange";
import { applyEdits, type Edit } from "./edits";
import { mergeChange } from "./merge";

const base: PipelineDocument = {
  nodes: [
    { id: "start", type: "start" },
    { id: "a", type: "router", config: { routes: [{ name: "x" }, { name: "y" }, { name: "z" }] } },
    { id: "b", type: "set" },
    { id: "c", type: "set" },
  ],
  links: [
    { from: "start", to: "a" },
    { from: "a", output: "x", to: "b" },
    { from: "b", to: "c" },
  ],
};

const linksOf = ({ links }: PipelineDocument) =>
  links.map((link) => `${link.from}.${outputOf(link)}>${link.to}`);
const configAfter = (edit: object) => applyEdits(base, [{ op: "change", id: "a", ...edit }]).nodes[1]?.config;

test("a node that is added before another takes its place, and removing it closes the gap", () => {
  const added = applyEdits(base, [{ op: "add", node: { id: "n", type: "set" }, before: "b" }]);
  expect(linksOf(added)).toEqual(["start.next>a", "a.x>n", "b.next>c", "n.next>b"]);
  expect(applyEdits(added, [{ op: "remove", id: "n" }])).toEqual(base);
});

test("a link moves its node, and one that would make a cycle is refused by its number", () => {
  expect(linksOf(applyEdits(base, [{ op: "link", from: "a", output: "y", to: "c" }]))).toContain("a.y>c");
  expect(() => applyEdits(base, [{ op: "link", from: "c", to: "a" }])).toThrow(/`edits\.0`.*cycle/);
});

test("paths set, append and remove, by the indexes that the config had", () => {
  expect(configAfter({ set: { "routes.3": { name: "w" } }, unset: ["routes.0", "routes.2"] })).toEqual({
    routes: [{ name: "y" }, { name: "w" }],
  });
  for (const path of ["routes.9.name", "routes.name", "routes.0.name.deeper"]) {
    expect(() => configAfter({ set: { [path]: 1 } })).toThrow("has no place");
  }
  expect(() => configAfter({ unset: ["rotes"] })).toThrow("has no place");
});

test("a path through __proto__ is a field like any other", () => {
  const config = configAfter({ set: { "__proto__.polluted": true } });
  expect([Object.keys(config ?? {}), "polluted" in {}]).toEqual([["routes", "__proto__"], false]);
});

test("an inserted node pushes what follows it along, and a moved one is left to be laid out", () => {
  const nodes = base.nodes.map((node, index) => ({ ...node, position: { x: 300 * index, y: index } }));
  const draft = { ...base, nodes };
  const xsAfter = (edit: Edit) =>
    arrangedLike(draft, applyEdits(draft, [edit])).nodes.map(({ position }) => position?.x);
  expect(xsAfter({ op: "add", node: { id: "n", type: "set" }, before: "b" })).toEqual([
    0, 300, 900, 1200, 600,
  ]);
  expect(xsAfter({ op: "link", from: "start", to: "b" })).toEqual([0, 300, undefined, undefined]);
  expect(xsAfter({ op: "remove", id: "b" })).toEqual([0, 300, 900]);
});

const id = fc.constantFrom("start", "a", "b", "c", "n", "m");
const edit: fc.Arbitrary<Edit> = fc.oneof(
  fc.tuple(id, id).map(([id, after]): Edit => ({ op: "add", node: { id, type: "set" }, after })),
  fc.tuple(id, id).map(([id, before]): Edit => ({ op: "add", node: { id, type: "set" }, before })),
  fc.tuple(id, fc.nat(2)).map(([id, value]): Edit => ({ op: "change", id, set: { value } })),
  id.map((id): Edit => ({ op: "remove", id })),
  fc.tuple(id, id).map(([from, to]): Edit => ({ op: "link", from, to })),
);

/** With each edit that isn't refused. */
const edited = fc.array(edit, { maxLength: 6 }).map((edits) =>
  edits.reduce((document, each) => {
    try {
      return applyEdits(document, [each]);
    } catch (error) {
      if (error instanceof Refusal) return document;
      throw error;
    }
  }, base),
);

test("edits leave a forest: one parent each, no cycle, and no link to nowhere", () => {
  const property = fc.property(edited, (document) => {
    const tree = treeOf(document);
    expect(new Set(document.links.map(({ to }) => to)).size).toBe(document.links.length);
    for (const { from, to } of document.links) {
      expect([tree.node(from), tree.node(to)]).not.toContain(undefined);
      expect(tree.subtree(to)).not.toContain(from);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("a merge that succeeds keeps every node as the side that changed it has it", () => {
  const property = fc.property(edited, edited, (proposed, draft) => {
    const merged = mergeChange(base, proposed, draft);
    if (draft === base) expect(merged).toHaveProperty("document");
    if ("conflicts" in merged) return;
    for (const side of [proposed, draft]) {
      for (const id of ["start", "a", "b", "c", "n", "m"]) {
        const [was, is] = [treeOf(base).node(id), treeOf(side).node(id)];
        if (JSON.stringify(was) !== JSON.stringify(is)) expect(treeOf(merged.document).node(id)).toEqual(is);
      }
    }
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
