import { expect, test } from "vitest";
import { contracts } from "@/server/contracts";
import { search, typeChoices } from "./choices";

const catalogue = typeChoices(contracts(), { nodes: [], links: [] });

test.each([
  ["if", "filter"],
  ["Switch", "router"],
  ["loop", "foreach"],
  ["reply", "channel"],
  ["delay", "wait"],
  ["LLM", "agent"],
  ["error", "fail"],
  ["role", "role"],
  ["re", "respond"],
])("the catalogue's first match for %s is %s", (query, type) => {
  expect(search(catalogue, query)[0]?.id).toBe(type);
});
