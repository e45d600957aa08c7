import { sql, type SQL } from "drizzle-orm";
import type { Transaction } from "@/db/client";

/** BM25's constants: how soon a word's repeats stop counting, and how much a passage's length tells against it. */
const SATURATION = 1.2;
const LENGTH_EFFECT = 0.5;
/** In different words. Passages are cut to one size, so this needn't be measured for each base. */
const USUAL_LENGTH = 60;

/**
 * A text's words as a tsvector. The `russian` configuration stems Latin words as English. Punctuation goes
 * first, or "returns/refunds" would be one word, a path, and "<size>" none, a tag.
 */
export function wordsOf(text: SQL): SQL {
  const plain = sql`translate(normalize(${text}, nfkc), 'ёЁ', 'еЕ')`;
  return sql`to_tsvector('russian', regexp_replace(${plain}, '[^[:alnum:]]+', ' ', 'g'))`;
}

/** Indexes a file's stored passages. A word in a heading counts twice, and one in the file's name once. */
export async function indexFile(
  tx: Transaction,
  file: { id: string; cabinetId: string; baseId: string; name: string },
): Promise<void> {
  const title = file.name.replace(/\.\w+$/, "");
  const words = wordsOf(sql`concat_ws(' ', ${title}::text, heading, heading, text)`);
  await tx.execute(sql`
    with vectors as materialized (
      select position, ${words} as vector from knowledge_passages where file_id = ${file.id}
    ), occurrences as (
      select position, lexeme collate "C" as word, cardinality(positions)::float8 as repeats,
        1 + ${LENGTH_EFFECT}::float8 * (length(vector) / ${USUAL_LENGTH}::float8 - 1) as stretch
      from vectors, unnest(vector)
      where length(lexeme) <= 64
    )
    insert into knowledge_words (cabinet_id, base_id, file_id, word, postings)
    select ${file.cabinetId}, ${file.baseId}, ${file.id}, word, string_agg(
      int4send(position * 256 + ceil(255 * repeats / (repeats + ${SATURATION}::float8 * stretch))::int), '')
    from occurrences group by word`);
}
