import { statSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { testEnvironment } from "../support/environment";
import { freePort } from "../support/loopback";
import { READY } from "../support/portico";
import { databaseProcesses, familyOf, stillAlive } from "../support/processes";
import { startProgram } from "../support/program";
import { restClient } from "../support/rest";
import { tempFolder } from "../support/temp-folder";

const temp = tempFolder();
afterAll(temp.remove);

// As hard as a data folder gets: inside a folder closed to other users, too long for a socket's address, and not ASCII.
const dataDir = join(temp.path, "данные, with spaces", "long-".repeat(24));
const env = testEnvironment({ PORT: String(await freePort()), PORTICO_DATA_DIR: dataDir });
const url = `http://127.0.0.1:${env.PORT}`;

/** In a process group of its own, as under a terminal. */
async function npmStart() {
  const npm = startProgram("npm", ["start"], env, { detached: true });
  onTestFinished(async () => void (await npm.signal("SIGTERM")));
  await npm.printed(`${READY} at ${url}\n`);
  return { npm, processes: [...familyOf(npm.pid), ...databaseProcesses(dataDir)] };
}

function npmAdmin(...args: string[]) {
  return startProgram("npm", ["run", "-s", "admin", "--", ...args], env).ended;
}

test("npm start leads to a sign-up page, and Ctrl-C leaves no process", async () => {
  const { npm, processes } = await npmStart();
  expect((await fetch(`${url}/api/health`)).status).toBe(200);
  expect(await (await fetch(url)).text()).toContain("Sign up");
  expect((await fetch(`${url}/sign-up`)).status).toBe(200);
  expect(statSync(join(dataDir, "key")).mode & 0o777).toBe(0o600);
  expect(statSync(join(dataDir, "postgres")).mode & 0o777).toBe(0o700);

  process.kill(-npm.pid, "SIGINT");
  expect((await npm.ended).stderr).toBe("");
  await expect.poll(() => stillAlive(processes)).toEqual([]);
});

test.each(["SIGTERM", "SIGKILL"] as const)("%s to npm alone leaves no process", async (signal) => {
  const { npm, processes } = await npmStart();
  await npm.signal(signal);
  await expect.poll(() => stillAlive(processes)).toEqual([]);
});

test("an admin command prints one line of JSON, with or without a server", async () => {
  const made = await npmAdmin(
    "create-cabinet",
    "--email",
    "owner@example.com",
    "--password",
    "long enough to pass",
    "--plan",
    "free",
  );
  expect(made).toEqual({ code: 0, stdout: expect.stringMatching(/^\{.*\}\n$/), stderr: "" });
  expect(() => databaseProcesses(dataDir)).toThrow(/ENOENT/);
  const { cabinet, apiKey } = JSON.parse(made.stdout);

  const { processes } = await npmStart();
  const changed = await npmAdmin("set-plan", "--cabinet", cabinet, "--plan", "pro");
  expect(JSON.parse(changed.stdout)).toEqual({ cabinet, plan: "pro" });
  const granted = await npmAdmin("grant-staff", "--email", "owner@example.com");
  expect(JSON.parse(granted.stdout)).toEqual({ email: "owner@example.com", staff: true });

  expect(await restClient(url, apiKey).get("/pipelines")).toMatchObject({ items: [] });
  expect(processes).toContain(databaseProcesses(dataDir)[0]);
});
