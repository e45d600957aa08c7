import { execFileSync } from "node:child_process";
import type { Program } from "@/tests/support/program";

/** A server's main process, without PostgreSQL. */
export function residentMiB(server: { process: Program }): number {
  const kibibytes = execFileSync("ps", ["-o", "rss=", "-p", String(server.process.pid)], {
    encoding: "utf8",
  });
  return Number(kibibytes) / 1024;
}
