import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";

/** Without zombies, which a container may never reap. */
function livingProcesses(): { pid: number; parent: number }[] {
  return execFileSync("ps", ["-A", "-o", "pid=,ppid=,stat="], { encoding: "utf8" })
    .trim()
    .split("\n")
    .map((line) => line.trim().split(/\s+/))
    .filter(([, , state]) => !state?.startsWith("Z"))
    .map(([pid, parent]) => ({ pid: Number(pid), parent: Number(parent) }));
}

/** A process, and then all of its descendants. */
export function familyOf(pid: number, living = livingProcesses()): number[] {
  return [
    pid,
    ...living.filter(({ parent }) => parent === pid).flatMap((child) => familyOf(child.pid, living)),
  ];
}

export function stillAlive(pids: number[]): number[] {
  return livingProcesses()
    .map(({ pid }) => pid)
    .filter((pid) => pids.includes(pid));
}

export function postmasterFile(dataDir: string): string {
  return join(dataDir, "postgres/postmaster.pid");
}

/** The processes of a data folder's private database, its postmaster first. */
export function databaseProcesses(dataDir: string): number[] {
  return familyOf(Number.parseInt(readFileSync(postmasterFile(dataDir), "utf8")));
}

export function killAll(pids: number[]): void {
  for (const pid of pids) {
    try {
      process.kill(pid, "SIGKILL");
    } catch (error) {
      // A child may already have followed its parent.
      if (stillAlive([pid]).length > 0) throw error;
    }
  }
}
