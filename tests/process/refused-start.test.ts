import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { createDatabase } from "../support/database";
import type { Environment } from "../support/environment";
import { freePort, serveOnLoopback } from "../support/loopback";
import { runBundle, startPortico } from "../support/portico";
import type { Program } from "../support/program";
import { tempFolder } from "../support/temp-folder";

const temp = tempFolder();
afterAll(temp.remove);

/** The one line with which a program gave up. */
async function complaintOf(program: Program): Promise<string> {
  onTestFinished(async () => void (await program.signal("SIGTERM")));
  const ending = await program.ended;
  expect(ending).toEqual({ code: 1, stdout: "", stderr: expect.stringMatching(/^.+\n$/) });
  return ending.stderr;
}

async function refusedStart(env: Environment): Promise<string> {
  return complaintOf(
    runBundle("main", { PORT: String(await freePort()), PORTICO_DATA_DIR: temp.path, ...env }),
  );
}

test.each([
  ["PORT", "http", "1 to 65535"],
  ["PORT", "70000", "1 to 65535"],
  ["PORTICO_EDITION", "enterprise", "cloud, open"],
  ["PORTICO_LOG_LEVEL", "loud", "debug, info"],
  ["PORTICO_URL", "portico.example.com/x", "https://"],
  ["PORTICO_KEY", "hunter2", "32 random characters"],
  ["DATABASE_URL", "mysql://user:hunter2@127.0.0.1/db", "postgres://"],
])("%s=%s is refused with its fix, and isn't quoted", async (name, value, fix) => {
  const line = await refusedStart({ [name]: value });
  expect(line).toContain(`${name} is not valid`);
  expect(line).toContain(fix);
  expect(line).not.toContain(value);
});

test("a port in use is refused before a database is made", async () => {
  const other = await serveOnLoopback(() => {});
  onTestFinished(other.close);
  expect(await refusedStart({ PORT: String(other.port) })).toContain(`Port ${other.port} is in use`);
  expect(existsSync(join(temp.path, "postgres"))).toBe(false);
});

test("an unreachable database is named, and its password isn't", async () => {
  const port = await freePort();
  const line = await refusedStart({ DATABASE_URL: `postgres://user:hunter2@127.0.0.1:${port}/db` });
  expect(line).toMatch(new RegExp(`can't be reached.*${port}.*DATABASE_URL`));
  expect(line).not.toContain("hunter2");
});

test("a data folder that can't be made is refused", async () => {
  const file = join(temp.path, "a-file");
  writeFileSync(file, "");
  expect(await refusedStart({ PORTICO_DATA_DIR: join(file, "data") })).toContain("Set PORTICO_DATA_DIR");
});

test("a data folder that npm would wipe is refused", async () => {
  const PORTICO_DATA_DIR = join(temp.path, "node_modules/portico/.portico");
  expect(await refusedStart({ PORTICO_DATA_DIR })).toContain("inside node_modules");
});

test("a second server on one data folder is refused, and the first goes on", async () => {
  const first = await startPortico();
  onTestFinished(first.stop);
  expect(await refusedStart({ PORTICO_DATA_DIR: first.dataDir })).toContain(
    "Another Portico is already serving",
  );
  expect((await fetch(`${first.url}/api/health`)).status).toBe(200);
});

test("a database opens only with its own key, from the file or from PORTICO_KEY", async () => {
  const { DATABASE_URL } = await createDatabase({ empty: true });
  const first = await startPortico({ DATABASE_URL });
  onTestFinished(first.stop);
  const keyFile = join(first.dataDir, "key");
  const key = readFileSync(keyFile, "utf8").trim();

  const second = await startPortico({ DATABASE_URL, PORTICO_KEY: key });
  onTestFinished(second.stop);
  expect((await fetch(`${second.url}/api/health`)).status).toBe(200);

  expect(await refusedStart({ DATABASE_URL, PORTICO_KEY: "0".repeat(64) })).toContain(
    "is not this database's",
  );
  rmSync(keyFile);
  expect(await refusedStart({ DATABASE_URL, PORTICO_DATA_DIR: first.dataDir })).toContain("key is missing");
  expect(existsSync(keyFile)).toBe(false);
});

test.each([
  [["create-cabinet", "--email", "owner@example.com"], /--password: give a value. Usage: create-cabinet/],
  [["create-cabinet", "--email", "owner", "--password", "long enough to pass"], /email/],
  [["set-plan", "--cabinet", "x", "--plan", "gold"], /--plan: use free or pro/],
  [["set-plan", "--cabinet", "missing", "--plan", "pro"], /no such cabinet/],
  [["grant-staff", "--mail", "owner@example.com"], /--mail.*Usage: grant-staff --email/],
])("admin %j is refused in one line", async (args, complaint) => {
  expect(await complaintOf(runBundle("admin", await createDatabase(), args))).toMatch(complaint);
});
