import { rmSync } from "node:fs";
import { sql } from "drizzle-orm";
import { transaction, type Transaction } from "@/db/client";
import { installation } from "@/db/schema/installation";
import { deriveKeys, keys, type Keys } from "@/server/foundations/keys";
import { Refusal } from "@/server/foundations/refusal";
import { settings } from "@/server/foundations/settings";
import { createKeyFile, generateKey, keyFiles } from "@/server/process/key-file";
import { finishRotation } from "@/server/process/load-keys";
import { APPLICATION } from "@/server/process/storage";
import { markOf, reseal } from "@/server/secrets/seal";

/** Seals every secret again under a new key, in one transaction. */
export async function rotateKey(): Promise<{ resealed: number; damaged: number; key: string }> {
  const { key: given, newKey = given ? undefined : generateKey() } = settings();
  if (!newKey || deriveKeys(newKey).fingerprint === keys().fingerprint) {
    throw new Refusal(
      "invalid",
      "Set PORTICO_NEW_KEY to a key that differs from the present one, as from `openssl rand -hex 32`.",
    );
  }

  const files = keyFiles();
  const next = deriveKeys(newKey);
  const tally = await transaction(async (tx) => {
    await shutOutOthers(tx);
    if (!given) {
      // On disk before the commit, so that the database never has a key that no file has.
      rmSync(files.next, { force: true });
      createKeyFile(files.next, newKey);
    }
    await tx.update(installation).set({ keyFingerprint: next.fingerprint });
    return resealAll(tx, next);
  });
  if (given) return { ...tally, key: "Set PORTICO_KEY to the value of PORTICO_NEW_KEY." };

  await finishRotation();
  return { ...tally, key: files.current };
}

/** A running process would go on sealing with the old key. One that starts now waits at the lock, and reads the new. */
async function shutOutOthers(tx: Transaction): Promise<void> {
  await tx.execute(sql`lock table ${installation} in access exclusive mode`);
  const others = await tx.execute(sql`
    select from pg_stat_activity where datname = current_database()
      and starts_with(application_name, ${APPLICATION}) and application_name <> current_setting('application_name')`);
  if (others.rowCount === 0) return;
  throw new Refusal(
    "conflict",
    "Another Portico process is using this database. Stop every one, and rotate the key then.",
  );
}

/** It searches every text column for the old key's mark, so there is no list that a new column could be left off. */
async function resealAll(tx: Transaction, next: Keys) {
  const { rows: columns } = await tx.execute<{ table: string; column: string }>(sql`
    select table_name as table, column_name as column
    from information_schema.columns join information_schema.tables using (table_schema, table_name)
    where table_schema = current_schema() and table_type = 'BASE TABLE' and data_type = 'text' and is_generated = 'NEVER'`);

  const tally = { resealed: 0, damaged: 0 };
  for (const names of columns) {
    const [table, column] = [sql.identifier(names.table), sql.identifier(names.column)];
    const { rows } = await tx.execute<{ place: string; text: string }>(
      sql`select ctid as place, ${column} as text from ${table} where strpos(${column}, ${markOf(keys())}) > 0`,
    );
    for (const row of rows) {
      const { text, resealed, damaged } = reseal(row.text, keys(), next);
      await tx.execute(sql`update ${table} set ${column} = ${text} where ctid = ${row.place}`);
      tally.resealed += resealed;
      tally.damaged += damaged;
    }
  }
  return tally;
}
