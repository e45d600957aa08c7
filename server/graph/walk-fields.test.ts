import { expect, it } from "vitest";
import { sampleContracts as contracts } from "@/tests/support/sample-contracts";
import type { PipelineNode } from "./document";
import { fieldsOf, mapFields } from "./walk-fields";

const start: PipelineNode = {
  id: "start",
  type: "start",
  config: {
    receivers: [
      { id: "front", kind: "desk" },
      { id: "hook", kind: "webhook" },
    ],
  },
};
const oracle: PipelineNode = { id: "ask", type: "oracle", config: { tools: [{ name: "crm", token: "t" }] } };

it("files a secret under its item's identity, and names it by its position", () => {
  const secrets = [start, oracle]
    .flatMap((node) => fieldsOf(contracts, node))
    .filter(({ field }) => field.kind === "secret");
  expect(secrets.map(({ path, secretPath }) => [path, secretPath])).toEqual([
    ["receivers.1.config.hmac_secret", "receivers/hook/hmac_secret"],
    ["tools.0.token", "tools/crm/token"],
  ]);
});

it("sets and removes nested values without touching the original", () => {
  const toggle = (node: PipelineNode) =>
    mapFields(contracts, node, ({ field, value }) => {
      if (field.kind !== "secret") return value;
      return value ? undefined : "new";
    });
  expect(toggle(oracle).config).toStrictEqual({ tools: [{ name: "crm" }] });
  expect(toggle(start).config?.receivers).toStrictEqual([
    { id: "front", kind: "desk" },
    { id: "hook", kind: "webhook", config: { hmac_secret: "new" } },
  ]);
  expect(oracle.config).toStrictEqual({ tools: [{ name: "crm", token: "t" }] });
});

it("gives back the very node when nothing changes", () => {
  expect(mapFields(contracts, start, ({ value }) => value)).toBe(start);
});
