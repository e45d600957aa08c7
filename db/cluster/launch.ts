import { type ChildProcess, execFileSync, spawn, spawnSync } from "node:child_process";
import { closeSync, openSync, readFileSync, statSync } from "node:fs";
import { isRoot } from "./machine";

const hasProcFolder = process.platform === "linux";

function unprivilegedAccount(): string {
  return spawnSync("id", ["postgres"]).status === 0 ? "postgres" : "nobody";
}

/** PostgreSQL refuses to run as root, so root's cluster is given to an account without privileges. */
function ownerOf(folder: string): { uid?: number; gid?: number } {
  if (!isRoot) return {};
  if (statSync(folder).uid === 0) execFileSync("chown", ["-R", `${unprivilegedAccount()}:`, folder]);
  const { uid, gid } = statSync(folder);
  return { uid, gid };
}

/**
 * Starts one of PostgreSQL's programs on a cluster's folder, as that folder's owner. On Linux the folder is
 * handed over already open, because its owner may not be let through the folders above it, such as /root.
 */
export function launch(program: string, args: string[], folder: string, logFile: string): ChildProcess {
  const owner = ownerOf(folder);
  const output = openSync(logFile, "a", 0o600);
  const opened = openSync(folder, "r");
  try {
    return spawn(program, ["-D", hasProcFolder ? "/proc/self/fd/3" : folder, ...args], {
      ...owner,
      cwd: "/",
      env: { NODE_ENV: process.env.NODE_ENV, PATH: process.env.PATH, LC_ALL: "C", TZ: "UTC" },
      stdio: ["ignore", output, output, opened],
      // Ctrl-C must reach Portico alone, which needs the database while it stops.
      detached: true,
    });
  } finally {
    closeSync(output);
    closeSync(opened);
  }
}

/** Why a program gave up, from the log that `launch` gave it. */
export function lastComplaint(logFile: string): string {
  const lines = readFileSync(logFile, "utf8").trim().split("\n");
  const complaint = lines.findLast((line) => /FATAL|PANIC|error:/.test(line)) ?? lines.at(-1) ?? "";
  return complaint.replace(/^.*(FATAL|PANIC|error): +/, "");
}
