import { randomBytes } from "node:crypto";
import { existsSync, linkSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { db } from "@/db/client";
import { installation } from "@/db/schema/installation";
import { deriveKeys, setKeys } from "@/server/keys";
import { Refusal } from "@/server/refusal";
import { settings } from "@/server/settings";

/** The file appears whole and on disk, and of two processes that make it at once, one wins. */
function generateKeyFile(file: string): void {
  const unfinished = `${file}.${process.pid}`;
  writeFileSync(unfinished, `${randomBytes(32).toString("hex")}\n`, { mode: 0o600, flush: true });
  try {
    linkSync(unfinished, file);
  } catch (error) {
    if (!existsSync(file)) throw error;
  } finally {
    rmSync(unfinished);
  }
}

async function storedFingerprint(): Promise<string | undefined> {
  const [row] = await db().select().from(installation);
  return row?.keyFingerprint;
}

/** With another key every saved secret would be unreadable, so the process refuses to start. */
export async function loadKeys(): Promise<void> {
  const { key, dataDir } = settings();
  const file = join(dataDir, "key");
  const fix = `Set PORTICO_KEY to the key that it was first started with, or restore ${file}.`;

  const isInUse = (await storedFingerprint()) !== undefined;
  if (!key && !existsSync(file)) {
    if (isInUse) throw new Refusal("invalid", `This database's key is missing. ${fix}`);
    generateKeyFile(file);
  }

  const loaded = deriveKeys(key ?? readFileSync(file, "utf8").trim());
  await db().insert(installation).values({ keyFingerprint: loaded.fingerprint }).onConflictDoNothing();
  if ((await storedFingerprint()) !== loaded.fingerprint) {
    throw new Refusal("invalid", `The key in ${key ? "PORTICO_KEY" : file} is not this database's. ${fix}`);
  }
  setKeys(loaded);
}
