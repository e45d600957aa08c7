import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { findOnPath } from "@/db/cluster/machine";

const N8N_VERSION = "2.41.1";
const NODE_MAJOR = 24;

const folder = join(
  process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"),
  "portico-bench",
  `n8n-${N8N_VERSION}`,
);

function run(program: string, args: string[], env = process.env): void {
  const { status } = spawnSync(program, args, { cwd: folder, env, stdio: ["ignore", 2, 2] });
  if (status !== 0) throw new Error(`${program} ${args.join(" ")} failed. The reason is above.`);
}

function newEnoughNode(): string {
  if (Number.parseInt(process.versions.node) >= NODE_MAJOR) return process.execPath;
  const node = join(folder, "node/bin/node");
  if (existsSync(node)) return node;
  if (!findOnPath("micromamba")) {
    throw new Error(
      `n8n needs Node ${NODE_MAJOR}. Run the benchmark with it, or install micromamba so that it can be fetched.`,
    );
  }
  run("micromamba", [
    "create",
    "-y",
    "-q",
    "-p",
    join(folder, "node"),
    "-c",
    "conda-forge",
    `nodejs=${NODE_MAJOR}`,
  ]);
  return node;
}

/** Installs n8n from npm outside the project, once, and gives the way to run it. */
export function installN8n(): { node: string; script: string; PATH: string } {
  mkdirSync(folder, { recursive: true });
  const node = newEnoughNode();
  const PATH = dirname(node) + delimiter + process.env.PATH;
  const script = join(folder, "node_modules/n8n/bin/n8n");
  if (!existsSync(script)) {
    console.error(`Installing n8n ${N8N_VERSION} in ${folder}…`);
    writeFileSync(join(folder, "package.json"), '{ "private": true }');
    run("npm", ["install", "--ignore-scripts", `n8n@${N8N_VERSION}`], { ...process.env, PATH });
  }
  return { node, script, PATH };
}
