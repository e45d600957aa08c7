import pg from "pg";

/** The address of a database in a private cluster, as DATABASE_URL takes it. */
export function socketUrl(socketFolder: string, database: string): string {
  return `postgres://portico@localhost:5432/${database}?host=${encodeURIComponent(socketFolder)}`;
}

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
