import { expect, it } from "vitest";
import { sampleContracts as contracts } from "@/tests/support/sample-contracts";
import type { ValueObject } from "@/server/expressions/value";
import { captionOf } from "./caption";

const references = { pro: true, pipeline: [{ id: "p1", name: "Pricing" }] };

it.each<[string, ValueObject | undefined, string]>([
  ["webhook_action", { url: "https://example.com/a" }, "POST https://example.com/a"],
  ["start", { receivers: [{ id: "hook", kind: "webhook" }] }, "Webhook"],
  ["router", { routes: [{ name: "refund" }, { name: "sale" }] }, "refund, sale"],
  ["subpipeline", { pipeline: "p1" }, "Pricing"],
  ["subpipeline", { pipeline: "gone" }, "(pipeline missing)"],
  ["wait", { seconds: 7200 }, "2 hours"],
  ["wait", { seconds: 90 }, "90 seconds"],
  ["respond", { body: "a\n  b" }, "200 a b"],
  ["respond", { body: { order: "{{ input.body.order }}", held: true } }, "200 { order, held }"],
  ["respond", undefined, "200"],
  ["filter", undefined, "Needs setup"],
  ["teleport", {}, 'Unknown type "teleport"'],
])("captions %s %j", (type, config, caption) => {
  expect(captionOf(contracts, { id: "n", type, config }, references)).toBe(caption);
});

it("shows no secret, even where a contract asks for one", () => {
  const nodes = contracts.nodes.map((contract) => ({ ...contract, caption: "with {token}" }));
  const node = { id: "n", type: "webhook_action", config: { auth: "bearer", token: "hunter2" } };
  expect(captionOf({ ...contracts, nodes }, node)).toBe("with");
});
