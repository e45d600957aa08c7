import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { existsSync, openSync, readFileSync, rmSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { Refusal } from "@/server/foundations/refusal";
import { lastComplaint, launch } from "./launch";
import { postgresPrograms } from "./programs";

/** Only a part of the socket's name: nothing listens on TCP. */
export const PORT = 5432;
const SOCKET = `.s.PGSQL.${PORT}`;
const LONGEST_SOCKET_PATH = 103;
const POLL_MS = 20;
/** How long the children of a killed PostgreSQL are given to notice, and to let go of the cluster. */
const START_PATIENCE_MS = 10_000;
const STOP_PATIENCE_MS = 60_000;

const configuration = {
  port: PORT,
  listen_addresses: "",
  unix_socket_directories: ".",
  unix_socket_permissions: "0700",
  fsync: "on",
  synchronous_commit: "on",
  // Compiling a query takes longer than any of ours runs.
  jit: "off",
  default_toast_compression: "lz4",
  max_wal_size: "2GB",
  random_page_cost: 1.1,
  // At full load a minute's expired runs are hundreds of megabytes, which new ones can reuse once vacuumed.
  autovacuum_naptime: "10s",
  autovacuum_vacuum_cost_limit: 1000,
  // An error's details and statement can quote users' data.
  log_error_verbosity: "terse",
  log_min_error_statement: "panic",
  log_checkpoints: "off",
};

/** A name for the folder that is short enough to be in a socket's address. */
function socketFolderOf(folder: string): string {
  if (Buffer.byteLength(join(folder, SOCKET)) <= LONGEST_SOCKET_PATH) return folder;
  if (process.platform === "linux") return `/proc/${process.pid}/fd/${openSync(folder, "r")}`;
  throw new Refusal("invalid", `${folder} is too long a path for a socket. Set a shorter PORTICO_DATA_DIR.`);
}

/** The PostgreSQL server of one cluster, whichever process started it. */
export class Postmaster {
  readonly socketFolder: string;
  private readonly pidFile: string;

  constructor(
    private readonly folder: string,
    private readonly logFile: string,
  ) {
    this.socketFolder = socketFolderOf(folder);
    this.pidFile = join(folder, "postmaster.pid");
  }

  /** Resolves once a server listens. It may still be recovering. */
  async start(): Promise<void> {
    const deadline = Date.now() + START_PATIENCE_MS;
    while (!(await this.listens())) {
      const child = this.spawn();
      await once(child, "spawn");
      child.unref();
      while (child.exitCode === null && child.signalCode === null) {
        if (await this.listens()) return;
        await delay(POLL_MS);
      }
      if (Date.now() > deadline) {
        throw new Refusal(
          "unavailable",
          `The private database did not start: ${lastComplaint(this.logFile)}. See ${this.logFile}.`,
        );
      }
      await this.removeStaleLocks();
      await delay(10 * POLL_MS);
    }
  }

  async stop(): Promise<void> {
    const { pid } = this.readPidFile();
    if (!pid || !(await this.listens())) return;
    // PostgreSQL's fast shutdown: it ends the sessions and writes a checkpoint.
    process.kill(pid, "SIGINT");
    const deadline = Date.now() + STOP_PATIENCE_MS;
    while (this.readPidFile().pid === pid && Date.now() < deadline) await delay(POLL_MS);
    // The file goes just before the process does.
    await delay(POLL_MS);
  }

  private spawn(): ChildProcess {
    const version = Number(readFileSync(join(this.folder, "PG_VERSION"), "utf8"));
    const args = Object.entries(configuration).flatMap(([name, value]) => ["-c", `${name}=${value}`]);
    return launch(join(postgresPrograms(version), "postgres"), args, this.folder, this.logFile);
  }

  private listens(): Promise<boolean> {
    const socket = connect(join(this.socketFolder, SOCKET));
    return once(socket, "connect")
      .then(
        () => true,
        () => false,
      )
      .finally(() => socket.destroy());
  }

  private readPidFile(): { pid?: number; hasListened: boolean } {
    try {
      const [pid, , , , socketFolder] = readFileSync(this.pidFile, "utf8").split("\n");
      return { pid: Number(pid), hasListened: Boolean(socketFolder) };
    } catch (error) {
      if (existsSync(this.pidFile)) throw error;
      return { hasListened: false };
    }
  }

  /**
   * PostgreSQL believes a lock whose process id exists, though after a crash that may be a zombie or a stranger.
   * Its shared memory still keeps a new server out for as long as any process of the old one lives.
   */
  private async removeStaleLocks(): Promise<void> {
    const { pid, hasListened } = this.readPidFile();
    const isStarting = Boolean(pid) && !hasListened;
    if (isStarting || (await this.listens())) return;
    rmSync(this.pidFile, { force: true });
    rmSync(join(this.folder, `${SOCKET}.lock`), { force: true });
  }
}
