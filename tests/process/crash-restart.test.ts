import { readFileSync, statSync, writeFileSync } from "node:fs";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import type { RestClient } from "../support/rest";
import { type Portico, startPortico } from "../support/portico";
import { databaseProcesses, killAll, postmasterFile, stillAlive } from "../support/processes";
import { startProgram } from "../support/program";

let portico: Portico;
let api: RestClient;

beforeAll(async () => {
  portico = await startPortico({ PORTICO_LOG_LEVEL: "warn" });
  ({ api } = await portico.createCabinet());
});
afterAll(() => portico.stop());

/** Writes something, and gives a way to read it back. */
async function written(name: string) {
  const { id } = await api.post("/pipelines", { name });
  return async () => (await api.get(`/pipelines/${id}`)).name;
}

async function killEverything(): Promise<void> {
  const database = databaseProcesses(portico.dataDir);
  await portico.kill();
  killAll(database);
}

test("after kill -9 of Portico alone, the next one takes over its database, and stops it at the end", async () => {
  const read = await written("Before the kill");
  const database = databaseProcesses(portico.dataDir);
  await portico.kill();

  await portico.restart();
  expect(await read()).toBe("Before the kill");
  expect(databaseProcesses(portico.dataDir)[0]).toBe(database[0]);

  expect((await portico.process.signal("SIGTERM")).code).toBe(0);
  await expect.poll(() => stillAlive(database)).toEqual([]);
  await portico.restart();
});

test("after kill -9 of the database too, it starts again with its data", async () => {
  const read = await written("Before the power cut");
  await killEverything();

  await portico.restart();
  expect(await read()).toBe("Before the power cut");
});

test("a lock whose process id now belongs to another program doesn't stop it", async () => {
  const read = await written("Before the reboot");
  await killEverything();
  const lock = postmasterFile(portico.dataDir);
  const { uid, gid } = statSync(lock);
  const other = startProgram("sleep", ["600"], {}, { uid, gid, cwd: "/" });
  onTestFinished(async () => void (await other.signal("SIGTERM")));
  writeFileSync(lock, readFileSync(lock, "utf8").replace(/^\d+/, String(other.pid)));

  await portico.restart();
  expect(await read()).toBe("Before the reboot");
  expect(stillAlive([other.pid])).toEqual([other.pid]);
});

test("a private database that dies under a running server is started again", async () => {
  const read = await written("Before the database died");
  killAll(databaseProcesses(portico.dataDir).slice(0, 1));

  await expect.poll(() => portico.process.output()).toMatch(/the private database went away/);
  await expect.poll(read).toBe("Before the database died");
});
