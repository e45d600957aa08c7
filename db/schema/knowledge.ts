import {
  customType,
  foreignKey,
  index,
  integer,
  pgTable,
  primaryKey,
  text,
  unique,
  type AnyPgColumn,
} from "drizzle-orm/pg-core";
import type { Format } from "@/server/knowledge/file";
import { createdAt, idText, primaryId } from "../columns";
import { ofPipeline } from "./pipelines";

const bytes = customType<{ data: Buffer }>({ dataType: () => "bytea" });

export const knowledgeBases = pgTable(
  "knowledge_bases",
  {
    id: primaryId(),
    cabinetId: idText().notNull(),
    pipelineId: idText().notNull(),
    name: text().notNull(),
    createdAt: createdAt(),
  },
  (table) => [
    unique().on(table.cabinetId, table.id),
    ofPipeline("knowledge_bases", table),
    index("knowledge_bases_of").on(table.pipelineId),
  ],
);

/** Only a file's text is kept, as its passages. */
export const knowledgeFiles = pgTable(
  "knowledge_files",
  {
    id: primaryId(),
    cabinetId: idText().notNull(),
    baseId: idText().notNull(),
    name: text().notNull(),
    format: text().$type<Format>().notNull(),
    bytes: integer().notNull(),
    passages: integer().notNull(),
    createdAt: createdAt(),
  },
  (table) => [
    unique().on(table.cabinetId, table.id),
    unique().on(table.baseId, table.name),
    foreignKey({
      name: "knowledge_files_base_fk",
      columns: [table.cabinetId, table.baseId],
      foreignColumns: [knowledgeBases.cabinetId, knowledgeBases.id],
    }).onDelete("cascade"),
  ],
);

function ofFile(name: string, table: { cabinetId: AnyPgColumn; fileId: AnyPgColumn }) {
  return foreignKey({
    name: `${name}_file_fk`,
    columns: [table.cabinetId, table.fileId],
    foreignColumns: [knowledgeFiles.cabinetId, knowledgeFiles.id],
  }).onDelete("cascade");
}

export const knowledgePassages = pgTable(
  "knowledge_passages",
  {
    cabinetId: idText().notNull(),
    fileId: idText().notNull(),
    /** In its file, from 0. */
    position: integer().notNull(),
    /** The headings that it stands under, outermost first. */
    heading: text().notNull(),
    page: integer(),
    text: text().notNull(),
  },
  (table) => [primaryKey({ columns: [table.fileId, table.position] }), ofFile("knowledge_passages", table)],
);

/**
 * The search index: for each stemmed word of a file, the passages that have it. A GIN index finds the same
 * passages, but can't tell a rare word from a common one, and ranks only by reading every match.
 */
export const knowledgeWords = pgTable(
  "knowledge_words",
  {
    cabinetId: idText().notNull(),
    baseId: idText().notNull(),
    fileId: idText().notNull(),
    word: idText().notNull(),
    /** Four bytes for each passage: three of its position, and one of the word's weight in it. */
    postings: bytes().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.baseId, table.word, table.fileId] }),
    ofFile("knowledge_words", table),
    index("knowledge_words_of").on(table.fileId),
  ],
);
