import { drizzle } from "drizzle-orm/node-postgres";
import type pg from "pg";
import { transaction, type Transaction } from "@/db/client";
import { isOutage } from "@/db/errors";
import type { Share } from "@/db/shareable";
import { Batcher } from "./batch";

interface Member {
  size: number;
  work(tx: Transaction): Promise<unknown>;
}

/** Nothing, for a member that has to be run by itself. */
type Shared = { result: unknown } | undefined;

const needsOwn = new Error("This statement needs a transaction of its own.");
// Drizzle and `prepared` call nothing but `query`.
const refusing = { query: () => Promise.reject(needsOwn) } as unknown as pg.PoolClient;
const unshareable = drizzle({ client: refusing, casing: "snake_case" });

async function runTogether(tx: Transaction, members: Member[]): Promise<Shared[]> {
  const outcomes = await Promise.allSettled(members.map((member) => runMember(tx, member)));
  return outcomes.map((outcome) => {
    if (outcome.status === "rejected") throw outcome.reason;
    return outcome.value;
  });
}

async function runMember(tx: Transaction, { work }: Member): Promise<Shared> {
  const actions: (() => void)[] = [];
  const share: Share = Object.create(unshareable);
  share.shared = { tx, wrote: false };
  share.afterCommit = (action) => actions.push(action);
  try {
    const result = await work(share);
    for (const action of actions) tx.afterCommit(action);
    return { result };
  } catch (error) {
    if (share.shared.wrote) throw error;
    return undefined;
  }
}

const batcher = new Batcher<Member, Shared>(
  (members) =>
    transaction((tx) => runTogether(tx, members)).catch((error: unknown) => {
      if (isOutage(error)) throw error;
      return members.map(() => undefined);
    }),
  ({ size }) => size,
);

/**
 * Runs `work` atomically, in one transaction with the others that arrive meanwhile, as long as it uses only
 * shareable statements. If it uses another, or fails, it is undone and run again in a transaction of its own.
 * `size` is about how many bytes it writes.
 */
export async function sharedTransaction<Result>(
  size: number,
  work: (tx: Transaction) => Promise<Result>,
): Promise<Result> {
  const shared = await batcher.add({ size, work });
  // It is what this same `work` gave.
  return shared ? (shared.result as Result) : transaction(work);
}
