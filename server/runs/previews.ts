import { inArray, sql } from "drizzle-orm";
import { db } from "@/db/client";
import { runs } from "@/db/schema/runs";
import { toText } from "@/server/expressions/placement";
import type { ValueObject } from "@/server/expressions/value";
import { shorten } from "@/server/expressions/wording";

/** A live list asks every few seconds, so of a larger input only the opening is read. */
const MAX_INPUT_BYTES = 4096;
const OPENING_OF_BODY = '{"body":';

/** How each run's message or body begins, by the run's id. */
export async function previewsOf(listed: { id: string }[]): Promise<Map<string, string>> {
  const ids = listed.map(({ id }) => id);
  const rows = await db()
    .select({
      id: runs.id,
      input: sql`case when octet_length(${runs.input}) <= ${MAX_INPUT_BYTES} then ${runs.input} end`.mapWith(
        runs.input,
      ),
      opening: sql<string>`left(${runs.input}, 100)`,
    })
    .from(runs)
    .where(inArray(runs.id, ids));
  return new Map(rows.map(({ id, input, opening }) => [id, shorten(previewOf(input, opening))]));
}

function previewOf(input: ValueObject | null, opening: string): string {
  if (input) return toText(input.text ?? input.body ?? null);
  return opening.startsWith(OPENING_OF_BODY) ? opening.slice(OPENING_OF_BODY.length) : "";
}
