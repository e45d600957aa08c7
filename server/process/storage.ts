import { accessSync, constants, mkdirSync } from "node:fs";
import { sep } from "node:path";
import pg from "pg";
import { connect, disconnect } from "@/db/client";
import { type ClusterUser, openCluster } from "@/db/cluster/open";
import { OLDEST_VERSION } from "@/db/cluster/programs";
import type { Target } from "@/db/dump";
import { newId } from "@/db/id";
import { migrateDatabase } from "@/db/migrate";
import { Refusal } from "@/server/foundations/refusal";
import { settings } from "@/server/foundations/settings";
import { withinGrace } from "./grace";
import { loadKeys } from "./load-keys";
import { reasonOf } from "./reason";

/** Begins the name that each process gives its connections, as `pg_stat_activity` shows it. */
export const APPLICATION = "portico ";

function prepareDataFolder(dataDir: string): void {
  if (dataDir.split(sep).includes("node_modules")) {
    throw new Refusal(
      "invalid",
      `The data folder ${dataDir} is inside node_modules, which npm wipes. Start Portico from another folder, or set PORTICO_DATA_DIR.`,
    );
  }
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    accessSync(dataDir, constants.W_OK);
  } catch (error) {
    throw new Refusal(
      "invalid",
      `The data folder can't be used (${reasonOf(error)}). Set PORTICO_DATA_DIR to a folder that you may write to.`,
    );
  }
}

async function reach(config: pg.ClientConfig): Promise<pg.Client> {
  try {
    const client = new pg.Client({ connectionTimeoutMillis: 10_000, ...config });
    await client.connect();
    return client;
  } catch (error) {
    throw new Refusal(
      "unavailable",
      `The database can't be reached (${reasonOf(error)}). Check DATABASE_URL, and that PostgreSQL is running.`,
    );
  }
}

async function suitableVersion(client: pg.Client): Promise<number> {
  const { rows } = await client.query(
    "select current_setting('server_version_num')::int / 10000 as version, current_setting('server_encoding') as encoding",
  );
  const { version, encoding } = rows[0];
  if (version < OLDEST_VERSION || encoding !== "UTF8") {
    throw new Refusal(
      "invalid",
      `DATABASE_URL leads to PostgreSQL ${version} in ${encoding}. Use version ${OLDEST_VERSION} or newer, and a database in UTF8.`,
    );
  }
  return version;
}

async function prepareDatabase(config: pg.ClientConfig, bare: boolean): Promise<number> {
  const client = await reach(config);
  try {
    const version = await suitableVersion(client);
    if (!bare) await migrateDatabase(client);
    return version;
  } finally {
    await client.end();
  }
}

/**
 * Makes `db()` and `keys()` work: starts the private database if it is used, migrates, and loads the keys.
 * With `bare` it only connects.
 */
export async function openStorage(
  user: ClusterUser,
  { bare = false } = {},
): Promise<Target & { close(): Promise<void> }> {
  const { dataDir, databaseUrl, key } = settings();
  if (!databaseUrl || !key) prepareDataFolder(dataDir);
  const cluster = databaseUrl ? undefined : await openCluster(dataDir, user);
  const config = cluster?.config ?? { connectionString: databaseUrl };

  async function close(): Promise<void> {
    // A query that hangs keeps the pool open, and must not keep PostgreSQL running too.
    await withinGrace(disconnect());
    await cluster?.close();
  }

  try {
    const version = await prepareDatabase(config, bare);
    connect({ ...config, application_name: APPLICATION + newId() });
    if (!bare) await loadKeys();
    return { config, version, close };
  } catch (error) {
    await close();
    throw error;
  }
}
