import type pg from "pg";
import { prepared, type Executor, type Transaction } from "./client";

/**
 * One caller's part in a transaction that others use at the same time. Locks don't keep those callers apart,
 * so it takes only the statements made here, each of which does its whole job by itself.
 */
export type Share = Transaction & { shared: { tx: Transaction; wrote: boolean } };

function sharedOf(executor: Executor | Share): Share["shared"] | undefined {
  return "shared" in executor ? executor.shared : undefined;
}

type Cell = string | number | null | undefined;

/** By name. `json` is a text that holds JSON on one line. */
export type Columns<Item> = Record<
  string,
  [type: "text" | "json" | "int4" | "int8" | "float8", read: (item: Item) => Cell]
>;

/**
 * A write for any number of items. `text` goes on from a table `incoming` that has these columns and `item`,
 * and gives at most one row for each, with its `item`. What is asked of one transaction at the same moment is
 * sent as one statement.
 */
export function gathered<Item, Row extends pg.QueryResultRow = object>(
  name: string,
  columns: Columns<Item>,
  text: string,
) {
  // JSON is sent as lines: in an array, each of its many quotes would have to be escaped and unescaped.
  const arrays = Object.values(columns).map(([type], index) =>
    type === "json" ? `string_to_array($${index + 1}, E'\\n', '')` : `$${index + 1}::${type}[]`,
  );
  const statement = prepared<Row & { item: string }>(
    name,
    `with incoming as (
       select * from unnest(${arrays.join(", ")}) with ordinality as incoming(${Object.keys(columns).join(", ")}, item)
     ) ${text}`,
  );
  const gathering = new WeakMap<Transaction, { items: Item[]; rows: Promise<(Row | undefined)[]> }>();

  async function all(executor: Executor, items: Item[]): Promise<(Row | undefined)[]> {
    const found = new Array<Row | undefined>(items.length);
    const values = Object.values(columns).map(([type, read]) =>
      type === "json" ? items.map(read).join("\n") : items.map(read),
    );
    for (const row of await statement(executor, values)) found[Number(row.item) - 1] = row;
    return found;
  }

  async function one(given: Transaction, item: Item): Promise<Row | undefined> {
    const shared = sharedOf(given);
    if (shared) shared.wrote = true;
    const tx = shared?.tx ?? given;

    let batch = gathering.get(tx);
    if (!batch) {
      const items: Item[] = [];
      const rows = endOfMoment().then(() => {
        gathering.delete(tx);
        return all(tx, items);
      });
      gathering.set(tx, (batch = { items, rows }));
    }
    const index = batch.items.push(item) - 1;
    return (await batch.rows)[index];
  }
  return Object.assign(one, { all });
}

/** A read that takes no lock. Callers who ask one transaction the same thing at the same moment share the answer. */
export function lookup<Row extends pg.QueryResultRow>(name: string, text: string) {
  const statement = prepared<Row>(name, text);
  const asking = new WeakMap<Transaction, Map<string, Promise<Row[]>>>();

  return (given: Transaction, values: string[]): Promise<Row[]> => {
    const tx = sharedOf(given)?.tx ?? given;
    const asked = asking.get(tx) ?? new Map<string, Promise<Row[]>>();
    const key = JSON.stringify(values);
    const rows =
      asked.get(key) ??
      endOfMoment().then(() => {
        asked.delete(key);
        return statement(tx, values);
      });
    asking.set(tx, asked.set(key, rows));
    return rows;
  };
}

/** Once every promise that can go on has gone on. */
function endOfMoment(): Promise<void> {
  return new Promise((resolve) => process.nextTick(resolve));
}
