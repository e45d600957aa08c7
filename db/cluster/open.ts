import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import pg from "pg";
import { log } from "@/server/foundations/log";
import { Refusal } from "@/server/foundations/refusal";
import { databaseError } from "../errors";
import { locks } from "../locks";
import { createCluster, SUPERUSER } from "./create";
import { PORT, Postmaster } from "./postmaster";

/** A cluster has one server, and any number of commands beside it. */
export type ClusterUser = "server" | "command";

export interface Cluster {
  config: pg.ClientConfig & { host: string };
  /** Stops PostgreSQL too, unless another process is still using it. */
  close(): Promise<void>;
}

const LOCK_NOT_AVAILABLE = "55P03";
/** The class of errors that PostgreSQL gives while it starts, recovers or stops. */
const IN_TRANSITION = "57P";
const MOST_CUT_CONNECTIONS = 100;
const RESTART_PAUSE_MS = 1000;

/** The session's locks say who is using the cluster. They go with their process, however it ends. */
async function takeLease(config: pg.ClientConfig, user: ClusterUser): Promise<pg.Client> {
  const lease = new pg.Client(config);
  // A lost connection also ends the client, which is where it is handled.
  lease.on("error", () => {});
  try {
    await lease.connect();
    await lease.query("select pg_advisory_lock_shared($1, $2)", locks.use);
    // Long enough for a server that is stopping to make way.
    await lease.query("set lock_timeout = '3s'");
    if (user === "server") await lease.query("select pg_advisory_lock($1, $2)", locks.server);
    return lease;
  } catch (error) {
    await lease.end();
    throw error;
  }
}

async function isLastUser(lease: pg.Client): Promise<boolean> {
  await lease.query("select pg_advisory_unlock_all()");
  const { rows } = await lease.query("select pg_try_advisory_lock($1, $2) as alone", locks.use);
  return rows[0].alone;
}

/** Joins the private cluster in a data folder, which is made and started first if need be. */
export async function openCluster(dataDir: string, user: ClusterUser): Promise<Cluster> {
  const folder = join(dataDir, "postgres");
  const logFile = join(dataDir, "postgres.log");
  if (!existsSync(join(folder, "PG_VERSION"))) await createCluster(folder, logFile);

  const postmaster = new Postmaster(folder, logFile);
  const config = {
    host: postmaster.socketFolder,
    port: PORT,
    user: SUPERUSER,
    database: "postgres",
    ssl: false,
  };

  async function enter(): Promise<pg.Client> {
    let cutOff = 0;
    for (;;) {
      await postmaster.start();
      try {
        return await takeLease(config, user);
      } catch (error) {
        const code = databaseError(error)?.code;
        if (code === LOCK_NOT_AVAILABLE) {
          throw new Refusal(
            "conflict",
            `Another Portico is already serving ${dataDir}. Stop it, or set PORTICO_DATA_DIR to another folder.`,
          );
        }
        // Recovery takes as long as it takes. A server that is going away cuts a connection without a word.
        const mayPass = code ? code.startsWith(IN_TRANSITION) : ++cutOff < MOST_CUT_CONNECTIONS;
        if (!mayPass) throw error;
        await delay(50);
      }
    }
  }

  let closing = false;
  let lease = await enter();
  let recovery = Promise.resolve();

  function watch(): void {
    lease.once("end", () => (recovery = recover()));
  }

  async function recover(): Promise<void> {
    while (!closing) {
      log.warn("the private database went away; starting it again");
      await delay(RESTART_PAUSE_MS);
      try {
        lease = await enter();
        return watch();
      } catch (error) {
        log.error({ reason: String(error) }, "the private database did not start");
      }
    }
  }

  watch();
  return {
    config,
    async close() {
      closing = true;
      await recovery;
      if (await isLastUser(lease).catch(() => true)) await postmaster.stop();
      await lease.end();
    },
  };
}
