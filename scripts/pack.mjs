import { mkdirSync, readdirSync, readlinkSync, unlinkSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { build } from "./build.mjs";
import { root } from "./project.mjs";

/**
 * @param {string} folder
 * @param {string} name
 */
function writeForwardingPackage(folder, name) {
  const exports = { import: "./index.mjs", require: "./index.cjs" };
  const files = {
    "package.json": JSON.stringify({ exports }),
    "index.cjs": `module.exports = require("${name}");`,
    "index.mjs": `import * as all from "${name}"; export * from "${name}"; export default all.default;`,
  };
  mkdirSync(folder);
  for (const [file, text] of Object.entries(files)) writeFileSync(join(folder, file), `${text}\n`);
}

/** Next reaches the packages that it doesn't bundle through symbolic links, which npm leaves out of a package. */
function replaceLinks() {
  const entries = readdirSync(join(root, ".next/node_modules"), { withFileTypes: true });
  for (const entry of entries.filter((each) => each.isSymbolicLink())) {
    const link = join(entry.parentPath, entry.name);
    const name = readlinkSync(link).replace(/^.*node_modules\//, "");
    unlinkSync(link);
    writeForwardingPackage(link, name);
  }
}

/** npm packs a git URL from a clone of its own, away from the folder in which it was started. */
export function isInstallFromGit() {
  return relative(root, process.env.INIT_CWD ?? root).startsWith("..");
}

export async function preparePackage() {
  await build();
  replaceLinks();
}
