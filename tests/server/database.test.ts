import { sql } from "drizzle-orm";
import pg from "pg";
import { expect, test } from "vitest";
import { db } from "@/db/client";
import { migrateDatabase } from "@/db/migrate";
import { useBackend } from "../support/backend";
import { createDatabase } from "../support/database";
import { queryAt } from "../support/database-url";

useBackend();

async function migrateAt(url: string): Promise<void> {
  const client = new pg.Client(url);
  await client.connect();
  await migrateDatabase(client).finally(() => client.end());
}

test("the private cluster commits to disk, and listens on no network address", async () => {
  const { rows } = await db().execute(sql`
    select current_setting('fsync') as fsync, current_setting('synchronous_commit') as commit,
      current_setting('listen_addresses') as addresses`);
  expect(rows).toEqual([{ fsync: "on", commit: "on", addresses: "" }]);
});

test("a search in Russian ignores case and endings", async () => {
  const { rows } = await db().execute(
    sql`select to_tsvector('russian', 'РАСЧЁТ ЦЕНЫ') @@ plainto_tsquery('russian', 'цена') as found`,
  );
  expect(rows).toEqual([{ found: true }]);
});

test("processes that migrate at once apply each migration once", async () => {
  const { DATABASE_URL } = await createDatabase({ empty: true });
  await Promise.all([1, 2, 3, 4].map(() => migrateAt(DATABASE_URL)));

  const applied = await queryAt(DATABASE_URL, "select hash from drizzle.__drizzle_migrations");
  expect(applied.length).toBeGreaterThan(0);
  expect(new Set(applied.map(({ hash }) => hash)).size).toBe(applied.length);
});

test("a database that holds another program's tables is refused, and keeps them", async () => {
  const { DATABASE_URL } = await createDatabase({ empty: true });
  await queryAt(DATABASE_URL, "create table users (login text)");

  await expect(migrateAt(DATABASE_URL)).rejects.toThrow(/"users" already exists.*a database of its own/);
  const tables = await queryAt(DATABASE_URL, "select tablename from pg_tables where schemaname = 'public'");
  expect(tables).toEqual([{ tablename: "users" }]);
});
