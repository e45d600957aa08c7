import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { sql } from "drizzle-orm";
import { db } from "@/db/client";
import { restoreDatabase, type Target } from "@/db/dump";
import { Refusal } from "@/server/foundations/refusal";
import { settings } from "@/server/foundations/settings";
import { createKeyFile, keyFiles, readKeyFile } from "@/server/process/key-file";
import { loadKeys } from "@/server/process/load-keys";
import { backupFiles, isEmptyDatabase } from "./backup";

/** Fills an empty database from a backup. It overwrites neither data nor a key. */
export async function restore(database: Target, from: string): Promise<{ restored: string }> {
  const folder = resolve(from);
  const files = backupFiles(folder);
  if (!existsSync(files.dump)) {
    throw new Refusal("not_found", `There is no ${files.dump}. Name a folder that the backup command made.`);
  }
  if (!(await isEmptyDatabase())) {
    throw new Refusal(
      "conflict",
      "This database isn't empty. Set PORTICO_DATA_DIR to a new folder, or DATABASE_URL to an empty database.",
    );
  }

  installKey(files.key);
  await restoreDatabase(database, files.dump);
  await loadKeys();
  // A dump has no statistics, and without them the first queries on a long history are planned badly.
  await db().execute(sql`analyze`);
  return { restored: folder };
}

/** An operator who keeps the key apart from the backup gives it as PORTICO_KEY. */
function installKey(backedUpFile: string): void {
  const given = settings().key;
  const file = keyFiles().current;
  const present = given ?? readKeyFile(file);
  const key = readKeyFile(backedUpFile) ?? present;
  if (!key) throw new Refusal("invalid", `${backedUpFile} is missing. Put it back, or set PORTICO_KEY.`);

  if (!present) createKeyFile(file, key);
  else if (present !== key) {
    const fix = given ? `Set PORTICO_KEY to the contents of ${backedUpFile}.` : `Move ${file} away.`;
    throw new Refusal("conflict", `The backup has another key than this installation. ${fix}`);
  }
}
