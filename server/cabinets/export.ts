import { eq } from "drizzle-orm";
import pg from "pg";
import { z } from "zod";
import { db, dedicatedClient } from "@/db/client";
import { pipelines } from "@/db/schema/pipelines";
import type { Actor } from "@/server/access/actor";
import { download, downloadSchema } from "@/server/access/download";
import { throttle } from "@/server/access/throttle";
import { defineUseCase } from "@/server/access/use-case";
import { stringifyJson } from "@/server/expressions/json";
import { exportPipeline } from "@/server/pipelines/export";
import { audit } from "./audit";
import { exportedColumns } from "./exported-columns";
import { loadCabinet } from "./load";
import { membersOf } from "./members/load";

/** A row can be several megabytes. */
const ROWS_AT_ONCE = 20;

export const exportCabinet = defineUseCase({
  summary: "Download everything in the cabinet as one JSON file, without its secrets.",
  needs: "own",
  input: z.object({}),
  output: downloadSchema,
  async run(actor) {
    throttle("exports of this cabinet", actor.cabinetId, { perSecond: 1 / 60, burst: 5 });
    await audit(db(), actor, "cabinet.export");
    return download(`portico-${new Date().toISOString().slice(0, 10)}.json`, write(actor));
  },
});

async function* write(actor: Actor): AsyncGenerator<string> {
  const { id, name, createdAt } = await loadCabinet(db(), actor.cabinetId);
  yield `{"cabinet":${JSON.stringify({ id, name, createdAt })},\n`;
  yield `"members":${JSON.stringify(await membersOf(db(), id))},\n"pipelines":[`;

  const all = await db().select({ id: pipelines.id }).from(pipelines).where(eq(pipelines.cabinetId, id));
  for (const [index, pipeline] of all.entries()) {
    yield `${index > 0 ? "," : ""}\n${stringifyJson(await exportPipeline(actor, pipeline))}`;
  }
  yield '],\n"tables":{';
  yield* writeTables(id);
  yield "}}\n";
}

/** All are read at one moment. */
async function* writeTables(cabinetId: string): AsyncGenerator<string> {
  const client = dedicatedClient();
  // A lost connection also fails the next query, which ends the download.
  client.on("error", () => {});
  await client.connect();
  try {
    await client.query(`begin isolation level repeatable read read only;
      set local idle_in_transaction_session_timeout = '2min'`);

    for (const [index, [name, columns]] of Object.entries(exportedColumns).entries()) {
      yield `${index > 0 ? "," : ""}\n${JSON.stringify(name)}:[`;
      yield* writeRows(client, cabinetId, name, columns);
      yield "]";
    }
  } finally {
    await client.end();
  }
}

async function* writeRows(client: pg.Client, cabinetId: string, table: string, columns: string[]) {
  const selected = columns.map((column) => pg.escapeIdentifier(column)).join(", ");
  await client.query(
    `declare exported cursor for select row_to_json(exported_row)::text as json
     from (select ${selected} from ${pg.escapeIdentifier(table)} where cabinet_id = $1) exported_row`,
    [cabinetId],
  );
  for (let separator = "\n"; ; separator = ",\n") {
    const { rows } = await client.query<{ json: string }>(`fetch ${ROWS_AT_ONCE} from exported`);
    if (rows.length === 0) break;
    yield separator + rows.map((row) => row.json).join(",\n");
  }
  await client.query("close exported");
}
