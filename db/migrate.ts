import { join } from "node:path";
import { drizzle } from "drizzle-orm/node-postgres";
import { migrate } from "drizzle-orm/node-postgres/migrator";
import type pg from "pg";
import { Refusal } from "@/server/foundations/refusal";
import { rootFolder } from "@/server/root";
import { databaseError } from "./errors";
import { locks } from "./locks";

/** Brings the schema up to date, in one transaction. Processes that start together take turns. */
export async function migrateDatabase(client: pg.Client): Promise<void> {
  await client.query("select pg_advisory_lock($1, $2)", locks.migration);
  try {
    await migrate(drizzle({ client }), { migrationsFolder: join(rootFolder, "db/migrations") });
  } catch (error) {
    const cause = databaseError(error);
    if (!cause) throw error;
    throw new Refusal(
      "unavailable",
      `The database could not be migrated, and is unchanged: ${cause.message}. Portico needs a database of its own, in which it may create tables.`,
    );
  } finally {
    await client.query("select pg_advisory_unlock($1, $2)", locks.migration);
  }
}
