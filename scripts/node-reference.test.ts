import { readFile } from "node:fs/promises";
import { expect, it } from "vitest";
import { nodeReference, REFERENCE_FILE } from "./node-reference";

it("keeps the node reference in step with the contracts", async () => {
  const advice = "docs/nodes.md is out of date. Run `npm run docs`, and commit the result";
  expect(await readFile(REFERENCE_FILE, "utf8"), advice).toBe(await nodeReference());
});
