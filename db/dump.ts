import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import type pg from "pg";
import { Refusal } from "@/server/foundations/refusal";
import { postgresPrograms } from "./cluster/programs";

/** Where a database is, and its server's major version, which its programs must have too. */
export interface Target {
  config: pg.ClientConfig;
  version: number;
}

/** A password goes by the environment, since any user of the machine can read a program's arguments. */
function addressOf({ connectionString, host, port, user, database }: pg.ClientConfig) {
  if (!connectionString) {
    return { dbname: database, env: { PGHOST: host, PGPORT: String(port), PGUSER: user } };
  }
  const url = new URL(connectionString);
  const password = url.searchParams.get("password") ?? decodeURIComponent(url.password);
  url.password = "";
  // Rewriting the query through `searchParams` would spell a space as +, which libpq doesn't read.
  url.search = url.search.replace(/(?<=[?&])password=[^&]*&?/, "");
  return { dbname: url.href, env: password ? { PGPASSWORD: password } : {} };
}

async function run(program: string, { config, version }: Target, args: string[]): Promise<void> {
  const { dbname, env } = addressOf(config);
  const child = spawn(
    join(postgresPrograms(version, program), program),
    [`--dbname=${dbname}`, "--no-password", "--no-owner", "--no-acl", "--no-comments", ...args],
    { env: { ...process.env, ...env }, stdio: ["ignore", "ignore", "pipe"] },
  );
  const [complaints, [code]] = await Promise.all([text(child.stderr), once(child, "close")]);
  if (code !== 0) throw new Refusal("unavailable", complaints.split("\n")[0] || `${program} was stopped.`);
}

/** One consistent moment of a database that may be in use. */
export function dumpDatabase(target: Target, file: string): Promise<void> {
  return run("pg_dump", target, ["--format=custom", `--file=${file}`]);
}

/** Restores all of a dump, or nothing. */
export function restoreDatabase(target: Target, file: string): Promise<void> {
  return run("pg_restore", target, ["--single-transaction", file]);
}
