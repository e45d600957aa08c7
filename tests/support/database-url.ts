/** The address of a database in a private cluster, as DATABASE_URL takes it. */
export function socketUrl(socketFolder: string, database: string): string {
  return `postgres://portico@localhost:5432/${database}?host=${encodeURIComponent(socketFolder)}`;
}
