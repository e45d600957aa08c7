import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { sql } from "drizzle-orm";
import { db } from "@/db/client";
import { dumpDatabase, type Target } from "@/db/dump";
import { Refusal } from "@/server/foundations/refusal";
import { createKeyFile } from "@/server/process/key-file";
import { loadKeys } from "@/server/process/load-keys";
import { reasonOf } from "@/server/process/reason";

export function backupFiles(folder: string): { dump: string; key: string } {
  return { dump: join(folder, "database.dump"), key: join(folder, "key") };
}

export async function isEmptyDatabase(): Promise<boolean> {
  const tables = await db().execute(sql`select from pg_tables where schemaname = current_schema()`);
  return tables.rowCount === 0;
}

/** Writes the database and its key into a new folder, which appears only once it is whole. */
export async function backUp(database: Target, to: string): Promise<{ backup: string }> {
  const folder = resolve(to);
  if (existsSync(folder)) throw new Refusal("conflict", `${folder} exists already. Name a new folder.`);
  if (await isEmptyDatabase()) {
    throw new Refusal(
      "not_found",
      "This database is empty. Give the command the server's PORTICO_DATA_DIR or DATABASE_URL.",
    );
  }

  const key = await loadKeys();
  const unfinished = closedFolderBeside(folder);
  try {
    const files = backupFiles(unfinished);
    await dumpDatabase(database, files.dump);
    createKeyFile(files.key, key);
    renameSync(unfinished, folder);
  } finally {
    rmSync(unfinished, { recursive: true, force: true });
  }
  return { backup: folder };
}

function closedFolderBeside(folder: string): string {
  try {
    mkdirSync(dirname(folder), { recursive: true });
    return mkdtempSync(`${folder}.unfinished-`);
  } catch (error) {
    throw new Refusal("invalid", `${folder} can't be made (${reasonOf(error)}). Name another folder.`);
  }
}
