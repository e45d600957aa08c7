import { sql } from "drizzle-orm";
import { z } from "zod";
import { db } from "@/db/client";
import { idSchema, lineSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { passageSchema } from "./file";
import { findPassages, type Hit } from "./find";
import { loadBase } from "./load";
import { wordsOf } from "./words";

const hitSchema = passageSchema.extend({ fileId: z.string(), file: z.string(), score: z.number() });

export const searchBase = defineUseCase({
  summary: "The passages that best answer a question, as an agent finds them, and their words that matched.",
  needs: "read",
  input: z.object({
    id: idSchema,
    question: lineSchema(1000),
    limit: z.number().int().min(1).max(20).default(5),
  }),
  output: z.object({ items: z.array(hitSchema), matched: z.array(z.string()) }),
  async run(actor, { id, question, limit }) {
    const base = await loadBase(db(), actor, id);
    const { hits, stems } = await findPassages(base.id, question, limit);
    return { items: hits, matched: await spellingsOf(stems, hits) };
  },
});

/** The stems, as these passages spell them. */
async function spellingsOf(stems: string[], hits: Hit[]): Promise<string[]> {
  const words = new Set(
    hits.flatMap(({ heading, text }) => `${heading} ${text}`.match(/[\p{L}\p{N}]+/gu) ?? []),
  );
  const { rows } = await db().execute<{ word: string }>(sql`
    select word from unnest(${sql.param([...words])}::text[]) word
    where tsvector_to_array(${wordsOf(sql`word`)}) && ${sql.param(stems)}::text[]`);
  return rows.map(({ word }) => word);
}
