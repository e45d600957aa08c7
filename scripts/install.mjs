import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fail, isCheckout, root, run } from "./project.mjs";
import { inTurn } from "./turn.mjs";

/**
 * @param {string} lockFile
 * @returns {Record<string, { version?: string, optional?: boolean }>}
 */
function packagesIn(lockFile) {
  const path = join(root, lockFile);
  return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")).packages : {};
}

/** npm records what it installed. Optional packages are mostly other platforms' binaries. */
function isStale() {
  const installed = packagesIn("node_modules/.package-lock.json");
  return Object.entries(packagesIn("package-lock.json")).some(([path, wanted]) => {
    const isRequired = path !== "" && !wanted.optional;
    return isRequired && installed[path]?.version !== wanted.version;
  });
}

export async function install() {
  if (!isCheckout) return;
  await inTurn(isStale, async () => {
    console.error("Installing packages…");
    // The build needs the development packages, whatever NODE_ENV says. No package needs its install script.
    const flags = ["--include=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"];
    const code = await run("npm", ["ci", ...flags], { stdio: ["ignore", 2, 2] });
    if (code !== 0) fail("The packages could not be installed. npm's reason is above.");
  });
}
