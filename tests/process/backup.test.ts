import { createHmac, randomUUID } from "node:crypto";
import { cpSync, existsSync, readFileSync, renameSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { deriveKeys } from "@/server/foundations/keys";
import { markOf } from "@/server/secrets/seal";
import type { TestCabinet } from "../support/cabinet";
import { createDatabase } from "../support/database";
import { queryAt } from "../support/database-url";
import { draw } from "../support/documents";
import type { Environment } from "../support/environment";
import { type Portico, runBundle, startPortico } from "../support/portico";
import { callHook, restClient } from "../support/rest";
import { drawCall, runsOf } from "../support/runs";
import { startRemote } from "../support/stand-ins/remote";
import { tempFolder } from "../support/temp-folder";

const temp = tempFolder();
const remote = await startRemote();
afterAll(async () => {
  temp.remove();
  await remote.close();
});

const newPath = () => join(temp.path, randomUUID());
const admin = (env: Environment, ...args: string[]) => runBundle("admin", env, args).ended;
const refusal = (words: string) => ({ code: 1, stdout: "", stderr: expect.stringContaining(words) });
const DONE = { code: 0, stderr: "" };

async function start(env: Environment = {}): Promise<Portico> {
  const portico = await startPortico(env);
  onTestFinished(portico.stop);
  return portico;
}

/** Leaves a run waiting in front of two calls that need secrets. Gives what sees it to its end, on any server. */
async function leaveWork({ api, apiKey }: TestCabinet) {
  const [signing, token, kept] = [randomUUID(), randomUUID(), randomUUID()];
  const credential = await api.post("/credentials", {
    name: "Shop",
    kind: "bearer",
    origin: remote.url,
    secret: kept,
  });
  const second = drawCall("second", remote.url, { credential: credential.id });
  const first = drawCall("first", remote.url, { auth: "bearer", token }, { next: second });
  const runs = runsOf(api);
  const pipeline = await runs.publish(draw("ask", "approval", { question: "Go on?" }, { approved: first }), {
    hmac_secret: signing,
  });
  const signed = { "x-hub-signature-256": createHmac("sha256", signing).update("{}").digest("hex") };
  const run = await pipeline.start({}, signed);
  await runs.reaches(run, "waiting");

  return async function finishAt({ url }: Portico): Promise<void> {
    const there = runsOf(restClient(url, apiKey));
    await there.api.post(`/approvals/${(await there.approvalOf(run)).id}`, { decision: "approved" });
    await there.reaches(run, "succeeded");
    const sent = remote.requests.slice(-2).map(({ headers }) => headers.authorization);
    expect(sent).toEqual([`Bearer ${token}`, `Bearer ${kept}`]);

    const hook = url + new URL(pipeline.url).pathname;
    expect([(await callHook(hook, {}, signed)).status, (await callHook(hook)).status]).toEqual([202, 401]);
  };
}

test("a backup restored into an empty data folder has its pipelines, secrets and waiting runs, which finish", async () => {
  const original = await start();
  const finishAt = await leaveWork(await original.createCabinet());
  const backup = newPath();
  expect(await original.admin("backup", "--to", backup)).toMatchObject(DONE);
  expect(statSync(backup).mode & 0o777).toBe(0o700);
  expect(await original.admin("backup", "--to", backup)).toMatchObject(refusal("exists already"));
  expect(await original.admin("restore", "--from", backup)).toMatchObject(refusal("isn't empty"));
  await original.stop();

  const env = { PORTICO_DATA_DIR: newPath() };
  expect(await admin(env, "restore", "--from", backup)).toMatchObject(DONE);
  await finishAt(await start(env));
});

test("with DATABASE_URL a backup has the key too, and a wrong key or a damaged dump restores nothing", async () => {
  const source = await createDatabase();
  const original = await start(source);
  const finishAt = await leaveWork(await original.createCabinet());
  const backup = newPath();
  expect(await original.admin("backup", "--to", backup)).toMatchObject(DONE);
  await original.stop();

  const empty = await createDatabase({ empty: true });
  expect(await admin(empty, "restore", "--from", backup)).toMatchObject(refusal("another key"));

  const env = { DATABASE_URL: empty.DATABASE_URL, PORTICO_DATA_DIR: newPath() };
  const cut = newPath();
  cpSync(backup, cut, { recursive: true });
  truncateSync(join(cut, "database.dump"), statSync(join(cut, "database.dump")).size - 500);
  expect(await admin(env, "restore", "--from", cut)).toMatchObject(refusal("pg_restore"));

  expect(await admin(env, "restore", "--from", backup)).toMatchObject(DONE);
  expect(readFileSync(join(env.PORTICO_DATA_DIR, "key"), "utf8").trim()).toBe(source.PORTICO_KEY);
  await finishAt(await start(env));
});

test("a rotation moves every secret to a new key, wherever it is kept, even if it is cut off at its commit", async () => {
  const { DATABASE_URL } = await createDatabase();
  const portico = await start({ DATABASE_URL });
  const cabinet = await portico.createCabinet();
  const finishAt = await leaveWork(cabinet);
  const model = { provider: "openai-compatible", baseUrl: remote.url, model: "small", apiKey: randomUUID() };
  await cabinet.api.post("/models", { name: "Model", ...model });
  await queryAt(
    DATABASE_URL,
    "create table added_later as select '[\"' || sealed || '\"]' as notes from models",
  );
  expect(await portico.admin("rotate-key")).toMatchObject(refusal("Stop every one"));

  await portico.process.signal("SIGTERM");
  const file = join(portico.dataDir, "key");
  const oldKey = readFileSync(file, "utf8").trim();
  expect(JSON.parse((await portico.admin("rotate-key")).stdout)).toEqual({
    resealed: 5,
    damaged: 0,
    key: file,
  });
  const [{ notes } = {}] = await queryAt(DATABASE_URL, "select notes from added_later");
  expect(notes).toContain(markOf(deriveKeys(readFileSync(file, "utf8").trim())));
  expect(await admin({ DATABASE_URL, PORTICO_KEY: oldKey }, "backup", "--to", newPath())).toMatchObject(
    refusal("is not this database's"),
  );

  // As a rotation leaves the folder when it dies between its commit and its last step.
  renameSync(file, `${file}.next`);
  writeFileSync(file, oldKey);
  await portico.restart();
  expect(existsSync(`${file}.next`)).toBe(false);

  await portico.process.signal("SIGTERM");
  const [PORTICO_KEY, PORTICO_NEW_KEY] = [readFileSync(file, "utf8"), randomUUID()];
  expect(await admin({ DATABASE_URL, PORTICO_KEY }, "rotate-key")).toMatchObject(refusal("PORTICO_NEW_KEY"));
  expect(await admin({ DATABASE_URL, PORTICO_KEY, PORTICO_NEW_KEY }, "rotate-key")).toMatchObject(DONE);
  await portico.restart({ PORTICO_KEY: PORTICO_NEW_KEY });
  await finishAt(portico);
});
