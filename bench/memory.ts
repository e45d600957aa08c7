import { execFileSync } from "node:child_process";
import type { Portico } from "@/tests/support/portico";

/** Portico's one process, without PostgreSQL. */
export function residentMiB(portico: Portico): number {
  const kibibytes = execFileSync("ps", ["-o", "rss=", "-p", String(portico.process.pid)], {
    encoding: "utf8",
  });
  return Number(kibibytes) / 1024;
}
