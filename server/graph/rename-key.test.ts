import fc from "fast-check";
import { expect, it } from "vitest";
import { documentOf, draw, drawSet, drawStart } from "@/tests/support/documents";
import { blockersOf, publishablePipelines } from "@/tests/support/generated-pipelines";
import { sampleContracts as contracts } from "@/tests/support/sample-contracts";
import { analyse } from "./key-flow";
import { renameKey } from "./rename-key";

it("updates the readers that see that producer, and no others", () => {
  const read = (id: string, name: string) =>
    draw(id, "respond", { body: `exchange.x is {{ exchange.${name} }}` });
  const drawn = (name: string) =>
    documentOf(
      drawStart([
        drawSet("mine", { [name]: 1 }, [
          read("below", name),
          drawSet("shadow", { x: `{{ exchange.${name} + 1 }}` }, read("shadowed", "x")),
        ]),
        drawSet("other", { x: 2 }, read("beside", "x")),
      ]),
    );
  expect(renameKey(drawn("x"), contracts, { node: "mine", from: "exchange.x", to: "exchange.y" })).toEqual(
    drawn("y"),
  );
});

it("renames a key that a default named, also in the loop's own fields", () => {
  const drawn = (key: string, item = {}) => {
    const body = draw("ask", "oracle", { instructions: key });
    return documentOf(drawStart(draw("loop", "foreach", { items: "[1]", collect: key, ...item }, { body })));
  };
  const renaming = { node: "loop", from: "exchange.item", to: "exchange.row" };
  expect(renameKey(drawn("exchange.item"), contracts, renaming)).toEqual(
    drawn("exchange.row", { item: "exchange.row" }),
  );
});

it("leaves a key that the contract fixes", () => {
  const document = documentOf(
    drawStart(draw("who", "persona", {}, { next: drawSet("s", { x: "{{ exchange.persona }}" }) })),
  );
  expect(renameKey(document, contracts, { node: "who", from: "exchange.persona", to: "exchange.y" })).toBe(
    document,
  );
});

it("keeps a pipeline publishable, and can be undone, wherever no reader has two producers to choose from", () => {
  let readersUpdated = 0;
  const property = fc.property(publishablePipelines(), fc.nat(), (document, pick) => {
    const { flows, keysAt } = analyse(document, contracts);
    const produced = [...flows.values()].flatMap(({ node, produced }) =>
      produced.map(({ key }) => ({ node: node.id, from: key })),
    );
    const own = produced.filter(({ from }) => from.startsWith("exchange."));
    const chosen = own[pick % own.length];
    const shared = [...flows.values()].some(({ node, fields }) =>
      fields.some(({ path }) => {
        const producers = new Set(keysAt(node.id, path).get(chosen?.from ?? "")?.producers);
        return producers.has(chosen?.node ?? "") && producers.size > 1;
      }),
    );
    fc.pre(chosen !== undefined && !shared);

    const renamed = renameKey(document, contracts, { ...chosen, to: "exchange.fresh" });
    expect(blockersOf(renamed)).toEqual([]);
    expect(
      renameKey(renamed, contracts, { node: chosen.node, from: "exchange.fresh", to: chosen.from }),
    ).toEqual(document);
    if (renamed.nodes.filter((node, index) => node !== document.nodes[index]).length > 1) readersUpdated++;
  });
  fc.assert(property, { seed: 1, numRuns: 100, endOnFailure: true });
  expect(readersUpdated).toBeGreaterThan(5);
});
