import { randomUUID } from "node:crypto";
import { inject } from "vitest";
import { queryAt, socketUrl } from "./database-url";

/** A new database on the run's cluster, migrated unless `empty`. Any number of processes can share these settings. */
export async function createDatabase({ empty = false } = {}) {
  const name = `test_${randomUUID().replaceAll("-", "")}`;
  const socketFolder = inject("socketFolder");
  const template = empty ? "template0" : "template1";
  await queryAt(socketUrl(socketFolder, "postgres"), `create database ${name} template ${template}`);
  return { DATABASE_URL: socketUrl(socketFolder, name), PORTICO_KEY: randomUUID() };
}
