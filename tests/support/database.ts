import { randomUUID } from "node:crypto";
import pg from "pg";
import { inject } from "vitest";
import { socketUrl } from "./database-url";

/** Runs one statement on a connection of its own. */
export async function queryAt(
  url: string,
  text: string,
  values: unknown[] = [],
): Promise<pg.QueryResultRow[]> {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(text, values)).rows;
  } finally {
    await client.end();
  }
}

/** A new database on the run's cluster, migrated unless `empty`. Any number of processes can share these settings. */
export async function createDatabase({ empty = false } = {}) {
  const name = `test_${randomUUID().replaceAll("-", "")}`;
  const socketFolder = inject("socketFolder");
  const template = empty ? "template0" : "template1";
  await queryAt(socketUrl(socketFolder, "postgres"), `create database ${name} template ${template}`);
  return { DATABASE_URL: socketUrl(socketFolder, name), PORTICO_KEY: randomUUID() };
}
