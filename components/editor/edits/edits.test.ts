import { describe, expect, test } from "vitest";
import { COLUMN_WIDTH } from "@/components/canvas/geometry";
import { contracts as allContracts } from "@/server/contracts";
import { stringifyJson } from "@/server/expressions/json";
import type { PipelineDocument } from "@/server/graph/document";
import { documentOf, draw, drawSet, drawStart } from "@/tests/support/documents";
import { addNode, placementAfter } from "./add";
import { pinned } from "./arrange";
import { copyNodes, duplicateNodes, pasteNodes, readCopied } from "./copy";
import { removeNodes } from "./remove";

const contracts = allContracts();
const leaf = (id: string) => drawSet(id, { [id]: 1 });
const line = documentOf(drawStart(drawSet("a", { a: 1 }, leaf("b"))));

/** New nodes go by their labels, as their ids are random. */
function linksOf({ nodes, links }: PipelineDocument): string[] {
  const name = (id: string) => nodes.find((node) => node.id === id)?.label ?? id;
  return links.map(({ from, output = "next", to }) => `${name(from)} ${output} ${name(to)}`);
}

function columnsOf({ nodes }: PipelineDocument) {
  return Object.fromEntries(
    nodes.map(({ id, label, position }) => [label ?? id, position!.x / COLUMN_WIDTH]),
  );
}

describe("adding", () => {
  test("nothing is linked after a node that has no output", () => {
    const { document, selected } = addNode(line, contracts, "fail", { kind: "before", to: "b" });
    expect(linksOf(document)).toEqual(["start next a", "a next Fail"]);
    const more = addNode(document, contracts, "wait", { kind: "after", from: selected![0]!, output: "next" });
    expect(linksOf(more.document)).toEqual(["start next a", "a next Wait", "Wait next Fail"]);
  });

  test("a node put on a link keeps that link's turn among its siblings", () => {
    const before = documentOf(drawStart([leaf("a"), leaf("b")]));
    const { document } = addNode(before, contracts, "wait", { kind: "on", link: { from: "start", to: "a" } });
    expect(linksOf(document)).toEqual(["start next Wait", "start next b", "Wait next a"]);
  });

  test("what followed goes on at a new loop's done, so it still runs once", () => {
    const { document } = addNode(line, contracts, "foreach", { kind: "before", to: "b" });
    expect(linksOf(document)).toEqual(["start next a", "a next For each", "For each done b"]);
  });

  test("among nodes placed by hand, what follows moves one column on", () => {
    const { document } = addNode(pinned(line, contracts), contracts, "wait", {
      kind: "after",
      from: "start",
      output: "next",
    });
    expect(columnsOf(document)).toEqual({ start: 0, Wait: 1, a: 2, b: 3 });
  });

  test("a node after a parallel is one more branch", () => {
    const document = documentOf(drawStart(draw("p", "parallel", undefined, { branches: leaf("a") })));
    expect(placementAfter(document, contracts, document.nodes[1]!, "branches").kind).toBe("branch");
  });

  test("a new node never takes the id of a deleted one", () => {
    const add = () => addNode(line, contracts, "wait", { kind: "before", to: "b" }).selected;
    expect(add()).not.toEqual(add());
  });
});

describe("deleting", () => {
  test("closes the gap, on the canvas too", () => {
    const document = removeNodes(pinned(line, contracts), contracts, ["a"]);
    expect(linksOf(document)).toEqual(["start next b"]);
    expect(columnsOf(document)).toEqual({ start: 0, b: 1 });
  });

  test("leaves alternatives unconnected instead of running them all", () => {
    const routes = [{ name: "x", when: "true" }];
    const router = draw("r", "router", { routes }, { x: leaf("a"), otherwise: leaf("b"), done: leaf("c") });
    const document = removeNodes(documentOf(drawStart(router)), contracts, ["r"]);
    expect(linksOf(document)).toEqual(["start next c"]);
    expect(document.nodes).toHaveLength(4);
  });

  test("never makes an error's handler part of the main line", () => {
    const call = draw("call", "webhook_action", undefined, { error: leaf("a") });
    expect(removeNodes(documentOf(drawStart(call)), contracts, ["call"]).links).toEqual([]);
  });

  test("spares Start", () => {
    expect(removeNodes(line, contracts, ["start"])).toBe(line);
  });
});

describe("copying", () => {
  const config = { url: "https://example.com/", auth: "bearer" };

  test.each(["typed", { saved: true }])("leaves the secret %j behind", (token) => {
    const before = documentOf(drawStart(draw("call", "webhook_action", { ...config, token })));
    expect(duplicateNodes(before, contracts, ["call"]).document.nodes[2]?.config).toEqual(config);
    expect(readCopied(stringifyJson(before), contracts)?.nodes).toEqual([
      { id: "call", type: "webhook_action", config },
    ]);
  });

  test("keeps the links among the copies, and gives each a title of its own", () => {
    const copied = copyNodes(line, contracts, ["start", "a", "b"]);
    const { document } = pasteNodes(line, contracts, copied, () => ({ from: "b", output: "next" }));
    expect(linksOf(document).slice(2)).toEqual(["b next Set 2", "Set 2 next Set 3"]);
  });

  test("keeps a 64-bit integer through the clipboard", () => {
    const before = documentOf(drawSet("a", { id: 9007199254740993n }));
    expect(readCopied(stringifyJson(before), contracts)).toEqual(before);
  });

  test.each(["", "hello", "[]", '{"nodes":[{"id":"a","type":"set"},{"id":"a","type":"set"}],"links":[]}'])(
    "finds no nodes in %j",
    (text) => expect(readCopied(text, contracts)).toBeUndefined(),
  );
});
