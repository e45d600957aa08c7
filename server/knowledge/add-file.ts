import { db, transaction } from "@/db/client";
import type { Actor } from "@/server/access/actor";
import type { FileText } from "./file";
import { loadBase } from "./load";
import { storeFile } from "./store-file";
import { inTurn } from "./turns";

export async function addFile(actor: Actor, baseId: string, read: () => Promise<FileText>) {
  const base = await loadBase(db(), actor, baseId);
  return inTurn(actor.cabinetId, async () => {
    const file = await read();
    return transaction((tx) => storeFile(tx, actor, base, file));
  });
}
