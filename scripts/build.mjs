import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fail, isCheckout, root, runTool } from "./project.mjs";
import { inTurn } from "./turn.mjs";

const serverInputs = ["server", "db", "inngest", "package-lock.json", "tsconfig.json", "scripts/build.mjs"];
const pagesInputs = [...serverInputs, "app", "components", "instrumentation-client.ts", "next.config.mjs"];
/** Tests and migrations are in neither build, and Next never sees the process's own code. */
const outsideServer = /\.test\.tsx?$|^db\/migrations\//;
const outsidePages = new RegExp(`${outsideServer.source}|^server/(process|admin)/|^db/cluster/`);

/**
 * @param {string} path From the project's folder.
 * @returns {string[]}
 */
function filesIn(path) {
  const entry = statSync(join(root, path), { throwIfNoEntry: false });
  if (!entry) return [];
  if (entry.isFile()) return [path];
  return readdirSync(join(root, path)).flatMap((name) => filesIn(`${path}/${name}`));
}

/**
 * Builds unless the last build was made from files with the same contents.
 * @param {{ inputs: string[], except: RegExp, stamp: string, build: () => Promise<void> }} target
 */
async function buildIfStale({ inputs, except, stamp, build }) {
  if (!isCheckout) return;
  const hash = createHash("sha1");
  for (const file of inputs.flatMap(filesIn).sort()) {
    if (!except.test(file)) hash.update(`\0${file}\0`).update(readFileSync(join(root, file)));
  }
  const fingerprint = hash.digest("hex");
  const stampFile = join(root, stamp);

  await inTurn(
    () => !existsSync(stampFile) || readFileSync(stampFile, "utf8") !== fingerprint,
    async () => {
      rmSync(stampFile, { force: true });
      await build();
      writeFileSync(stampFile, fingerprint);
    },
  );
}

async function bundleServer() {
  const { build } = await import("esbuild");
  rmSync(join(root, "dist"), { recursive: true, force: true });
  await build({
    absWorkingDir: root,
    entryPoints: { main: "server/main.ts", admin: "server/admin/main.ts" },
    outdir: "dist",
    bundle: true,
    splitting: true,
    platform: "node",
    format: "esm",
    target: "node20",
    // Next loads these from node_modules too. The rest is bundled, because one file loads faster than a thousand.
    external: ["inngest", "next", "pg", "pino"],
    banner: {
      js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
    },
    logLevel: "error",
  }).catch(() => fail("The server could not be built. The reason is above."));
}

async function compilePages() {
  console.error("Building Portico…");
  const env = { ...process.env, NODE_ENV: /** @type {const} */ ("production") };
  const code = await runTool("next", ["build"], { env, stdio: ["ignore", 2, 2] });
  if (code !== 0) fail("The pages could not be built. The reason is above.");
}

export function buildServer() {
  return buildIfStale({
    inputs: serverInputs,
    except: outsideServer,
    stamp: "dist/inputs",
    build: bundleServer,
  });
}

export async function build() {
  await buildServer();
  await buildIfStale({
    inputs: pagesInputs,
    except: outsidePages,
    stamp: ".next/inputs",
    build: compilePages,
  });
}
