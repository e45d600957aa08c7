import { sql } from "drizzle-orm";
import { db } from "@/db/client";
import type { Passage } from "./file";
import { rank, type Postings } from "./rank";
import { wordsOf } from "./words";

const LONGEST_QUESTION = 1000;
const MOST_WORDS = 32;

export type Hit = Passage & { fileId: string; file: string; score: number };

/** The passages that best answer a question, and the stems that matched. The caller has loaded the base. */
export async function findPassages(
  baseId: string,
  question: string,
  limit: number,
): Promise<{ hits: Hit[]; stems: string[] }> {
  const found = await postingsFor(baseId, question.slice(0, LONGEST_QUESTION).replaceAll("\0", " "));
  const ranked = rank(found, found[0]?.total ?? 0, limit);
  if (ranked.length === 0) return { hits: [], stems: [] };

  const { rows: hits } = await db().execute<Hit>(sql`
    select passage.file_id as "fileId", file.name as file, passage.position, heading, page, text, score
    from unnest(
      ${sql.param(ranked.map(({ fileId }) => fileId))}::text[],
      ${sql.param(ranked.map(({ position }) => position))}::int[],
      ${sql.param(ranked.map(({ score }) => score))}::float8[]
    ) with ordinality as hit (file_id, position, score, place)
    join knowledge_passages passage using (file_id, position)
    join knowledge_files file on file.id = passage.file_id
    order by place`);
  return { hits, stems: [...new Set(found.map(({ word }) => word))] };
}

/**
 * A stemmer keeps some forms of a word apart: "deliv" and "deliveri", "посылк" and "посылок". So a stem of
 * five letters or more also finds one that is up to three letters longer or shorter, and in Russian one
 * that differs in its last two.
 */
async function postingsFor(baseId: string, question: string) {
  const { rows } = await db().execute<Postings & { total: number }>(sql`
    with question as materialized (
      select lexeme collate "C" as asked, lexeme ~ '^[[:alpha:]]{5,}$' as has_relatives,
        left(lexeme, greatest(5, length(lexeme) - 3)) collate "C" as root
      from unnest(${wordsOf(sql`${question}::text`)})
      order by positions[1] limit ${MOST_WORDS}
    )
    select asked, word, file_id as "fileId", postings,
      (select passages from knowledge_files where id = file_id),
      (select sum(passages)::int from knowledge_files where base_id = ${baseId}) as total
    from question, lateral (
      select word, file_id, postings from knowledge_words
      where base_id = ${baseId}
        and word >= case when has_relatives then root else asked end
        and word <= case when has_relatives then root || chr(1114111) else asked end
        and abs(length(word) - length(asked)) <= 3
        and (starts_with(word, asked) or starts_with(asked, word) or asked >= 'а'
          and starts_with(word, left(asked, greatest(length(word), length(asked)) - 2)))
      offset 0 -- Keeps it one range of the index for each word, whatever the table's statistics say.
    ) forms`);
  return rows;
}
