import { renameSync } from "node:fs";
import { db } from "@/db/client";
import { installation } from "@/db/schema/installation";
import { deriveKeys, setKeys } from "@/server/foundations/keys";
import { Refusal } from "@/server/foundations/refusal";
import { settings } from "@/server/foundations/settings";
import { createKeyFile, generateKey, keyFiles, readKeyFile } from "./key-file";

async function storedFingerprint(): Promise<string | undefined> {
  const [row] = await db().select().from(installation);
  return row?.keyFingerprint;
}

/** Gives the key's file its new key once a rotation has committed, also if that rotation was cut off just then. */
export async function finishRotation(): Promise<void> {
  const files = keyFiles();
  const next = readKeyFile(files.next);
  if (next && deriveKeys(next).fingerprint === (await storedFingerprint())) {
    renameSync(files.next, files.current);
  }
}

/** Gives the installation's key. With another, every saved secret would be unreadable, so the process refuses to start. */
export async function loadKeys(): Promise<string> {
  const given = settings().key;
  const file = keyFiles().current;
  const fix = `Set PORTICO_KEY to the database's key, or restore ${file}.`;

  if (!given) {
    await finishRotation();
    if ((await storedFingerprint()) === undefined) createKeyFile(file, generateKey());
  }
  const key = given ?? readKeyFile(file);
  if (key === undefined) throw new Refusal("invalid", `This database's key is missing. ${fix}`);

  const loaded = deriveKeys(key);
  await db().insert(installation).values({ keyFingerprint: loaded.fingerprint }).onConflictDoNothing();
  if ((await storedFingerprint()) !== loaded.fingerprint) {
    throw new Refusal("invalid", `The key in ${given ? "PORTICO_KEY" : file} is not this database's. ${fix}`);
  }
  setKeys(loaded);
  return key;
}
