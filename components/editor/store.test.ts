import fc from "fast-check";
import { expect, test } from "vitest";
import { boxOf, overlaps } from "@/components/canvas/geometry";
import { outputsOfNode, placeNodes } from "@/components/canvas/pipeline-drawing";
import { contracts as allContracts } from "@/server/contracts";
import { documentSchema, type PipelineDocument } from "@/server/graph/document";
import { validate } from "@/server/graph/validate";
import { checkWrite } from "@/server/graph/write-check";
import { documentOf, drawSet, drawStart } from "@/tests/support/documents";
import { addNode, type Edited } from "./edits/add";
import { pinned, tidy } from "./edits/arrange";
import { duplicateNodes } from "./edits/copy";
import { connect, disconnect, reorder } from "./edits/links";
import { removeNodes } from "./edits/remove";
import { createEditorStore } from "./store";

const contracts = allContracts();
const types = contracts.nodes.map(({ type }) => type).filter((type) => type !== "start");
const first = documentOf(drawStart(drawSet("a", { a: 1 })));

const kinds = [
  "after",
  "branch",
  "before",
  "on",
  "remove",
  "duplicate",
  "connect",
  "disconnect",
  "reorder",
  "pin",
  "tidy",
] as const;
const step = fc.record({
  kind: fc.constantFrom(...kinds),
  type: fc.constantFrom(...types),
  a: fc.nat(),
  b: fc.nat(),
});
const sessions = fc.array(step, { maxLength: 30, size: "max" });
type Step = typeof step extends fc.Arbitrary<infer Value> ? Value : never;

function apply(document: PipelineDocument, { kind, type, a, b }: Step): Edited {
  const pick = <Item>(items: Item[], seed: number) => items[seed % items.length];
  const node = pick(document.nodes, a)!;
  const other = pick(document.nodes, b)!.id;
  const link = pick(document.links, a);
  const outlet = { from: node.id, output: pick(outputsOfNode(contracts, node), b)?.name ?? "next" };
  switch (kind) {
    case "after":
    case "branch":
      return addNode(document, contracts, type, { kind, ...outlet });
    case "before":
      return node.id === "start" ? { document } : addNode(document, contracts, type, { kind, to: node.id });
    case "on":
      return link ? addNode(document, contracts, type, { kind, link }) : { document };
    case "remove":
      return { document: removeNodes(document, contracts, [node.id, other]) };
    case "duplicate":
      return duplicateNodes(document, contracts, [node.id, other]);
    case "connect":
      return { document: connect(document, { ...outlet, to: other }) };
    case "disconnect":
      return { document: link ? disconnect(document, link) : document };
    case "reorder":
      return { document: reorder(document, node.id, b % 2 ? 1 : -1) };
    case "pin":
      return { document: pinned(document, contracts) };
    case "tidy":
      return { document: tidy(document) };
  }
}

test("any edits leave a document that can be saved, has no cycle or second parent, and hides no card", () => {
  const property = fc.property(sessions, (steps) => {
    const document = steps.reduce((before, each) => apply(before, each).document, first);
    expect(documentSchema.safeParse(document).error).toBeUndefined();
    expect(checkWrite(contracts, first, document)).toEqual([]);
    const codes = validate(document, contracts, { pro: true }).map(({ code }) => code);
    expect(codes.filter((code) => ["cycle", "multiple_parents", "start_count"].includes(code))).toEqual([]);

    const boxes = [...placeNodes(document, contracts).values()].map(boxOf);
    expect(boxes.filter((a) => boxes.some((b) => a !== b && overlaps(a, b)))).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test("undo goes back through every document, and redo forward again", () => {
  const property = fc.property(sessions, (steps) => {
    const store = createEditorStore({ document: first, revision: 1 }, contracts);
    const { edit, undo, redo } = store.getState();
    const seen = [first];
    for (const each of steps) {
      edit(apply(store.getState().document, each));
      if (store.getState().document !== seen.at(-1)) seen.push(store.getState().document);
    }
    for (const [documents, move] of [
      [seen.toReversed(), undo],
      [seen, redo],
    ] as const) {
      for (const expected of documents) {
        const { document, selected } = store.getState();
        expect(document).toEqual(expected);
        expect(document.nodes.map(({ id }) => id)).toEqual(expect.arrayContaining(selected));
        move();
      }
    }
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

test("a burst of typing is undone at once, and an edit after an undo ends redo", () => {
  const store = createEditorStore({ document: first, revision: 1 }, contracts);
  const { edit, undo } = store.getState();
  const valued = (a: string) => ({ document: documentOf(drawStart(drawSet("a", { a }))) });
  for (const text of ["H", "Hi"]) edit(valued(text), "a");
  undo();
  expect(store.getState().document).toEqual(first);
  edit(valued("Bye"), "a");
  expect(store.getState()).toMatchObject({ past: [first], future: [] });
});
