import { drizzle, type NodePgDatabase } from "drizzle-orm/node-postgres";
import pg from "pg";
import { log } from "@/server/foundations/log";
import { singleton } from "@/server/foundations/singleton";
import { isDeadlock } from "./errors";

/** The pool, or one transaction. */
export type Executor = NodePgDatabase & { $client: pg.Pool | pg.PoolClient };

export type Transaction = Executor & {
  /** Runs once the transaction has committed, and never if it rolls back. */
  afterCommit(action: () => void): void;
};

const state = singleton<{ config?: pg.PoolConfig; pool?: pg.Pool }>("database", () => ({}));

export function connect(config: pg.PoolConfig): void {
  const pool = new pg.Pool({ max: 12, connectionTimeoutMillis: 10_000, pipeline: true, ...config });
  // A lost connection also fails its query, which is where it is handled.
  pool.on("connect", (client) => client.on("error", () => {}));
  pool.on("error", (error) => log.debug({ reason: error.message }, "an idle database connection was lost"));
  Object.assign(state, { config, pool });
}

export async function disconnect(): Promise<void> {
  await state.pool?.end();
  state.pool = undefined;
}

function pool(): pg.Pool {
  if (!state.pool) throw new Error("The database is not connected.");
  return state.pool;
}

/** A connection outside the pool, for LISTEN and for session locks. */
export function dedicatedClient(): pg.Client {
  return new pg.Client(state.config);
}

const executors = new WeakMap<pg.Pool | pg.PoolClient, Executor>();

function executorOn(client: pg.Pool | pg.PoolClient): Executor {
  let executor = executors.get(client);
  if (!executor) executors.set(client, (executor = drizzle({ client, casing: "snake_case" })));
  return executor;
}

export function db(): Executor {
  return executorOn(pool());
}

/** `work` is run again when PostgreSQL picks it to break a deadlock. */
export async function transaction<Result>(work: (tx: Transaction) => Promise<Result>): Promise<Result> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await attemptTransaction(work);
    } catch (error) {
      if (attempt === 4 || !isDeadlock(error)) throw error;
    }
  }
}

async function attemptTransaction<Result>(work: (tx: Transaction) => Promise<Result>): Promise<Result> {
  const client = await pool().connect();
  const actions: (() => void)[] = [];
  const tx: Transaction = Object.create(executorOn(client));
  tx.afterCommit = (action) => actions.push(action);

  let result: Result;
  try {
    // The first statement needn't wait for this: it can fail only with the connection, and then they all do.
    client.query("begin").catch(() => {});
    result = await work(tx);
    const { command } = await client.query("commit");
    if (command !== "COMMIT") throw new Error("A statement failed, and its transaction went on without it.");
    client.release();
  } catch (error) {
    await client.query("rollback").then(
      () => client.release(),
      () => client.release(true),
    );
    throw error;
  }
  for (const action of actions) action();
  return result;
}

/** SQL that each connection parses and plans once, for the paths that every run takes. */
export function prepared<Row extends pg.QueryResultRow>(name: string, text: string) {
  return async (executor: Executor, values: unknown[] = []): Promise<Row[]> => {
    const result = await executor.$client.query<Row>({ name, text, values });
    return result.rows;
  };
}
