// Installs Portico outside the checkout and runs its main job. It needs the npm registry and some minutes.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { rootFolder } from "@/server/root";
import { newOwner } from "./support/cabinet";
import { testEnvironment } from "./support/environment";
import { hookDocument } from "./support/hooks";
import { freePort } from "./support/loopback";
import { READY } from "./support/portico";
import { startProgram } from "./support/program";
import { call, callHook, restClient } from "./support/rest";
import { tempFolder } from "./support/temp-folder";

function run(cwd: string, program: string, ...args: string[]): string {
  return execFileSync(program, args, { cwd, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] }).trim();
}

/** Gives the program that runs one of Portico's commands, and its arguments. */
type Launcher = (command: string, args: string[]) => [program: string, args: string[]];

function installPackage(folder: string, source: string): Launcher {
  writeFileSync(join(folder, "package.json"), "{}");
  run(folder, "npm", "install", "--no-audit", "--no-fund", source);
  return (command, args) => [join(folder, "node_modules/.bin/portico"), [command, ...args]];
}

/** Each puts Portico into an empty folder. `git` and `clone` take what is committed. */
const ways: Record<string, (folder: string) => Launcher> = {
  pack(folder) {
    const file = run(rootFolder, "npm", "pack", "--silent", "--pack-destination", folder);
    return installPackage(folder, join(folder, file));
  },
  git(folder) {
    const commit = run(rootFolder, "git", "rev-parse", "HEAD");
    return installPackage(folder, `git+${pathToFileURL(rootFolder)}#${commit}`);
  },
  clone(folder) {
    run(folder, "git", "clone", "--quiet", rootFolder, ".");
    return (command, args) => ["npm", ["run", "-s", command, "--", ...args]];
  },
};

async function runMainJob(folder: string, launcher: Launcher): Promise<void> {
  const env = testEnvironment({ PORT: String(await freePort()) });
  const url = `http://127.0.0.1:${env.PORT}`;
  const portico = (command: string, ...args: string[]) =>
    startProgram(...launcher(command, args), env, { cwd: folder });

  const server = portico("start");
  try {
    await server.printed(READY);
    const page = await call("GET", `${url}/sign-up`);
    assert.match(page.text, /Sign up/);
    const assets = page.text.match(/\/_next\/static\/[^"\\]+/g) ?? assert.fail("The page has no scripts.");
    for (const path of new Set([...assets, "/chat/embed.js"])) {
      assert.equal((await call("GET", url + path)).status, 200, path);
    }

    const { email, password } = newOwner();
    const made = await portico("admin", "create-cabinet", "--email", email, "--password", password).ended;
    const api = restClient(url, JSON.parse(made.stdout).apiKey);
    const pipeline = await api.publish(
      hookDocument({ reply: "sync" }, ["respond", { body: { twice: "{{ input.body.n * 2 }}" } }]),
    );
    assert.equal((await callHook(pipeline.url, { n: 21 })).body.twice, 42);

    // Files are read by a program of its own, which is in no bundle.
    const base = await api.post(`/pipelines/${pipeline.id}/knowledge-bases`, { name: "Help" });
    await api.post(`/knowledge-bases/${base.id}/files`, { name: "help.html", text: "<p>We ship daily.</p>" });

    assert.equal((await portico("admin", "backup", "--to", "backup").ended).stderr, "");
    assert.ok(existsSync(join(folder, ".portico/key")));
  } finally {
    console.log((await server.signal("SIGTERM")).stdout);
  }
}

const asked = process.argv.slice(2);
for (const name of asked.length > 0 ? asked : Object.keys(ways)) {
  const install = ways[name] ?? assert.fail(`There is no way "${name}". Give pack, git or clone.`);
  const folder = tempFolder();
  try {
    await runMainJob(folder.path, install(folder.path));
    console.log(`Installed from ${name}, Portico ran its main job.`);
  } finally {
    folder.remove();
  }
}
