import { once } from "node:events";
import { existsSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { Refusal } from "@/server/foundations/refusal";
import { lastComplaint, launch } from "./launch";
import { postgresPrograms } from "./programs";

export const SUPERUSER = "portico";

/** Under plain "C", PostgreSQL can lower-case only ASCII, and a search in Russian finds nothing. */
const characterLocale = process.platform === "darwin" ? "en_US.UTF-8" : "C.UTF-8";

const options = [
  `--username=${SUPERUSER}`,
  // The only way in is a socket inside the cluster's own closed folder.
  "--auth-local=trust",
  "--auth-host=reject",
  "--encoding=UTF8",
  "--locale=C",
  `--lc-ctype=${characterLocale}`,
  "--no-instructions",
];

/** Makes the cluster beside its place and moves it in, so that a crash never leaves half of one. */
export async function createCluster(folder: string, logFile: string): Promise<void> {
  const initdb = join(postgresPrograms(), "initdb");
  const unfinished = mkdtempSync(`${folder}-new-`);
  try {
    const [code] = await once(launch(initdb, options, unfinished, logFile), "exit");
    if (code !== 0) {
      throw new Refusal(
        "unavailable",
        `The private database could not be made: ${lastComplaint(logFile)}. See ${logFile}.`,
      );
    }
    const madeMeanwhile = existsSync(join(folder, "PG_VERSION"));
    if (!madeMeanwhile) renameSync(unfinished, folder);
  } finally {
    rmSync(unfinished, { recursive: true, force: true });
  }
}
