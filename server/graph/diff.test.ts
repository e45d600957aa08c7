import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { documentOf, draw, drawSet, drawStart } from "@/tests/support/documents";
import { diffDocuments, isEmptyDiff } from "./diff";
import type { PipelineDocument } from "./document";

describe("a diff", () => {
  it("lists the nodes and links that came and went", () => {
    const diff = diffDocuments(
      documentOf(drawStart(draw("old", "respond"))),
      documentOf(drawStart(draw("new", "wait"))),
    );
    expect(diff).toEqual({
      nodes: { added: [{ id: "new", type: "wait" }], removed: [{ id: "old", type: "respond" }], changed: [] },
      links: {
        added: [{ from: "start", output: "next", to: "new" }],
        removed: [{ from: "start", output: "next", to: "old" }],
        reordered: [],
      },
    });
  });

  it("goes field by field", () => {
    const before = documentOf(draw("a", "respond", { status: 200, body: { id: 2n ** 60n, gone: null } }));
    const after = documentOf({ ...draw("a", "respond", { body: { id: 2n ** 60n + 1n } }), label: "Done" });
    expect(diffDocuments(before, after).nodes.changed[0]?.changes).toStrictEqual([
      { field: "label", after: "Done" },
      { field: "config.status", before: 200 },
      { field: "config.body.id", before: 2n ** 60n, after: 2n ** 60n + 1n },
      { field: "config.body.gone", before: null },
    ]);
  });

  it("shows an item put at the top of a list as that one item", () => {
    const diff = diffDocuments(
      documentOf(drawSet("s", { b: 1, c: 1 })),
      documentOf(drawSet("s", { a: 1, b: 1, c: 1 })),
    );
    expect(diff.nodes.changed[0]?.changes).toEqual([
      { field: "config.values.0", after: { key: "exchange.a", value: 1 } },
    ]);
  });

  it("tells children that swapped from children that only got a sibling", () => {
    const under = (...ids: string[]) => documentOf(drawStart(ids.map((id) => draw(id, "respond"))));
    expect(diffDocuments(under("a", "b"), under("a", "c", "b")).links.reordered).toEqual([]);
    expect(diffDocuments(under("a", "b"), under("b", "c", "a")).links.reordered).toEqual([
      { from: "start", output: "next", before: ["a", "b"], after: ["b", "a"] },
    ]);
  });
});

describe("for any documents", () => {
  const id = fc.constantFrom("a", "b", "c");
  const value = fc.oneof(fc.nat(1), fc.array(fc.nat(1), { maxLength: 3 }));
  const node = fc.record({
    id,
    type: fc.constant("set"),
    config: fc.dictionary(id, value, { maxKeys: 2, noNullPrototype: true }),
  });
  const document = fc.record({
    nodes: fc.uniqueArray(node, { selector: (each) => each.id }),
    links: fc.uniqueArray(fc.record({ from: id, to: id }), { selector: (each) => each.to }),
  });
  const options = { seed: 1, numRuns: 500 };

  it("moving, and the order of nodes and of fields, is no change", () => {
    const property = fc.property(document, (before) => {
      const nodes = before.nodes.toReversed().map((each) => ({
        ...each,
        position: { x: 1, y: 2 },
        config: Object.fromEntries(Object.entries(each.config).reverse()),
      }));
      const links = before.links.map((link) => ({ ...link, output: "next" }));
      expect(isEmptyDiff(diffDocuments(before, { nodes, links }))).toBe(true);
    });
    fc.assert(property, options);
  });

  it("a node is changed exactly when its config differs", () => {
    const configOf = ({ nodes }: PipelineDocument, wanted: string) => {
      const config = nodes.find((each) => each.id === wanted)?.config;
      return config && JSON.stringify(config, ["a", "b", "c"]);
    };
    const property = fc.property(document, document, (a, b) => {
      const differing = b.nodes.filter(
        (each) => ![undefined, configOf(b, each.id)].includes(configOf(a, each.id)),
      );
      expect(diffDocuments(a, b).nodes.changed.map((each) => each.id)).toEqual(
        differing.map((each) => each.id),
      );
    });
    fc.assert(property, options);
  });

  it("the way back is the mirror of the way there", () => {
    const property = fc.property(document, document, (a, b) => {
      const [there, back] = [diffDocuments(a, b), diffDocuments(b, a)];
      expect([there.nodes.added, there.links.added]).toEqual([back.nodes.removed, back.links.removed]);
      for (const { id, changes } of there.nodes.changed) {
        const undone = back.nodes.changed.find((each) => each.id === id)?.changes ?? [];
        const mirrored = undone.map(({ field, before, after }) => ({ field, before: after, after: before }));
        expect(new Set(changes)).toEqual(new Set(mirrored));
      }
    });
    fc.assert(property, options);
  });
});
