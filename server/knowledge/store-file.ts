import { and, count, eq, sql, sum } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { newId } from "@/db/id";
import { knowledgeBases, knowledgeFiles } from "@/db/schema/knowledge";
import type { Actor } from "@/server/access/actor";
import { audit } from "@/server/cabinets/audit";
import { notFound, Refusal } from "@/server/foundations/refusal";
import type { FileText, Passage } from "./file";
import type { Base } from "./load";
import { passagesOf } from "./passages";
import { indexFile } from "./words";

const MOST_FILES = 1000;
const MOST_PASSAGES = 100_000;
const PASSAGES_AT_ONCE = 500;

/** Stores a text's passages, and indexes them. A file of the same name is replaced, at the same moment. */
export async function storeFile(tx: Transaction, actor: Actor, base: Base, { text, ...described }: FileText) {
  const { name, format } = described;
  const room = await makeRoom(tx, base, name);
  const file = {
    ...described,
    id: newId(),
    cabinetId: base.cabinetId,
    baseId: base.id,
    createdAt: new Date(),
  };
  await tx.insert(knowledgeFiles).values({ ...file, passages: 0 });

  let passages = 0;
  const batch: Passage[] = [];
  for (const passage of passagesOf({ format, text })) {
    if (++passages > room) throw full(base, `${MOST_PASSAGES.toLocaleString("en")} passages`);
    if (batch.push(passage) === PASSAGES_AT_ONCE) await insertPassages(tx, file, batch.splice(0));
  }
  if (passages === 0) {
    throw new Refusal("invalid", `"${name}" has no text in it. If it is all pictures, paste what they say.`, {
      code: "file_empty",
    });
  }
  await insertPassages(tx, file, batch);
  await indexFile(tx, file);

  await tx.update(knowledgeFiles).set({ passages }).where(eq(knowledgeFiles.id, file.id));
  await audit(tx, actor, "knowledge_file.add", { id: file.id, name, passages });
  return { ...file, passages };
}

/** Gives how many more passages fit. The base's lock makes files that arrive together count one after another. */
async function makeRoom(tx: Transaction, base: Base, name: string): Promise<number> {
  const [locked] = await tx
    .select({ id: knowledgeBases.id })
    .from(knowledgeBases)
    .where(eq(knowledgeBases.id, base.id))
    .for("no key update");
  if (!locked) throw notFound("knowledge base");

  const inBase = eq(knowledgeFiles.baseId, base.id);
  await tx.delete(knowledgeFiles).where(and(inBase, eq(knowledgeFiles.name, name)));
  const [held] = await tx
    .select({ files: count(), passages: sum(knowledgeFiles.passages) })
    .from(knowledgeFiles)
    .where(inBase);
  if ((held?.files ?? 0) >= MOST_FILES) throw full(base, `${MOST_FILES.toLocaleString("en")} files`);
  return MOST_PASSAGES - Number(held?.passages ?? 0);
}

function full(base: Base, limit: string): Refusal {
  return new Refusal(
    "too_large",
    `A knowledge base holds at most ${limit}, and this doesn't fit in "${base.name}". Delete some files, or make another base.`,
    { code: "knowledge_full" },
  );
}

async function insertPassages(tx: Transaction, file: { id: string; cabinetId: string }, passages: Passage[]) {
  await tx.execute(sql`
    insert into knowledge_passages (cabinet_id, file_id, position, heading, page, text)
    select ${file.cabinetId}, ${file.id}, position, heading, page, text
    from json_to_recordset(${JSON.stringify(passages)}) as passage (position int, heading text, page int, text text)`);
}
