import { readFile } from "node:fs/promises";
import { join } from "node:path";
import pg from "pg";
import { expect, test } from "vitest";
import { isOutage } from "./errors";

const nowhere = join(import.meta.dirname, "nowhere");

test("a socket that isn't there is an outage, and a file that isn't there is not", async () => {
  await expect(new pg.Client({ host: nowhere }).connect()).rejects.toSatisfy(isOutage);
  await expect(readFile(nowhere)).rejects.toSatisfy((error) => !isOutage(error));
});
