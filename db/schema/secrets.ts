import { integer, pgTable, primaryKey, text, unique } from "drizzle-orm/pg-core";
import type { CredentialUse } from "@/server/secrets/credential";
import { createdAt, idText, jsonText, primaryId, time } from "../columns";
import { cabinetId } from "./cabinets";
import { ofPipeline } from "./pipelines";

/** The values of secret fields. No document holds one. */
export const secrets = pgTable(
  "secrets",
  {
    cabinetId: idText().notNull(),
    pipelineId: idText().notNull(),
    /** The node, the field and the destination, as `placeKey` writes them. */
    place: idText().notNull(),
    /** The same without the destination. */
    field: idText().notNull(),
    sealed: text().notNull(),
    /** Shared by the places that one secret has had, as its tool was renamed. They are replaced and deleted together. */
    lineage: idText().notNull(),
    /** The first revision of the draft that lacked the field. Only versions made before it can open this. */
    leftAt: integer(),
  },
  (table) => [primaryKey({ columns: [table.pipelineId, table.place] }), ofPipeline("secrets", table)],
);

export const credentials = pgTable(
  "credentials",
  {
    id: primaryId(),
    cabinetId: cabinetId(),
    name: text().notNull(),
    origin: text().notNull(),
    use: jsonText<CredentialUse>().notNull(),
    sealed: text().notNull(),
    createdAt: createdAt(),
    updatedAt: time().notNull().defaultNow(),
  },
  (table) => [unique().on(table.cabinetId, table.id)],
);
