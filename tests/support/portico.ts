import { join } from "node:path";
import { newOwner, type Owner, type TestCabinet, testCabinet } from "./cabinet";
import { socketUrl } from "./database-url";
import { type Environment, testEnvironment } from "./environment";
import { freePort } from "./loopback";
import { type Ending, type Program, startProgram } from "./program";
import { tempFolder } from "./temp-folder";

export const READY = "Portico is ready";

export interface Portico {
  url: string;
  dataDir: string;
  /** Reaches its database, private or not. */
  databaseUrl: string;
  /** The server's current process. */
  readonly process: Program;
  admin(...args: string[]): Promise<Ending>;
  /** On PRO unless told otherwise. */
  createCabinet(owner?: Partial<Owner>): Promise<TestCabinet>;
  /** `kill -9`. A private database stays up, as it would. */
  kill(): Promise<void>;
  /** Stops it if it runs, and starts it on the same port and data. */
  restart(changes?: Environment): Promise<void>;
  /** Stops it, and removes the data folder that was made for it. */
  stop(): Promise<void>;
}

/** Runs a bundle of the production build. */
export function runBundle(bundle: "main" | "admin", env: Environment, args: string[] = []): Program {
  return startProgram(process.execPath, [`dist/${bundle}.js`, ...args], {
    ...testEnvironment(env),
    NODE_ENV: "production",
  });
}

/** The production build as a child process, on a free port, with a private database unless `given` names another. */
export async function startPortico(given: Environment = {}): Promise<Portico> {
  const folder = tempFolder();
  const defaults = { PORT: String(await freePort()), PORTICO_DATA_DIR: folder.path };
  const env: typeof defaults & Environment = { ...defaults, ...given };
  const url = `http://127.0.0.1:${env.PORT}`;
  let server = runBundle("main", env);
  let wasKilled = false;

  const admin = (...args: string[]) => runBundle("admin", env, args).ended;

  async function restart(changes: Environment = {}): Promise<void> {
    await server.signal("SIGTERM");
    server = runBundle("main", Object.assign(env, changes));
    wasKilled = false;
    await server.printed(READY);
  }

  async function stop(): Promise<void> {
    // A killed server leaves its private database to the next one, which stops it.
    if (wasKilled && !env.DATABASE_URL) await restart();
    await server.signal("SIGTERM");
    folder.remove();
  }

  await server.printed(READY).catch(async (error: unknown) => {
    await stop();
    throw error;
  });

  return {
    url,
    dataDir: env.PORTICO_DATA_DIR,
    databaseUrl: env.DATABASE_URL ?? socketUrl(join(env.PORTICO_DATA_DIR, "postgres"), "postgres"),
    get process() {
      return server;
    },
    admin,
    async createCabinet(details) {
      const owner = newOwner(details);
      const options = Object.entries(owner).map(([name, value]) => `--${name}=${value}`);
      const { code, stdout, stderr } = await admin("create-cabinet", ...options);
      if (code !== 0) throw new Error(stderr);
      return testCabinet(url, owner, JSON.parse(stdout));
    },
    async kill() {
      wasKilled = true;
      await server.signal("SIGKILL");
    },
    restart,
    stop,
  };
}
