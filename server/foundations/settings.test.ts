import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { rootFolder } from "@/server/root";
import { settingNames } from "./settings";

test("every setting has its row in the manual, and no row is left over", () => {
  const manual = readFileSync(join(rootFolder, "docs/self-hosting.md"), "utf8");
  const firstCells = manual.match(/^\| `[A-Z_]+`[^|]*/gm) ?? [];
  const documented = firstCells.flatMap((cell) => cell.match(/[A-Z_]+/g) ?? []);
  expect(documented.toSorted()).toEqual(settingNames.toSorted());
});
