import { z } from "zod";
import { db, transaction } from "@/db/client";
import type { Actor } from "@/server/access/actor";
import { idSchema, lineSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { Refusal } from "@/server/foundations/refusal";
import { fileOfText, fileSchema, MAX_FILE_BYTES, typedTextFields, type FileText } from "./file";
import { loadBase } from "./load";
import { readFile } from "./read-file";
import { storeFile } from "./store-file";
import { inTurn } from "./turns";

export const uploadFile = defineUseCase({
  summary:
    "Adds a text, Markdown, HTML, PDF or DOCX file of up to 20 MB. It replaces a file of the same name.",
  needs: "build",
  maxBodyBytes: MAX_FILE_BYTES,
  input: z.object({ id: idSchema, name: lineSchema(), data: z.string().describe("The file, in base64.") }),
  output: fileSchema,
  run(actor, { id, name, data }) {
    const bytes = Buffer.from(data, "base64");
    if (bytes.length > MAX_FILE_BYTES)
      throw new Refusal("too_large", `"${name}" is larger than 20 MB. Split it into smaller files.`);
    return add(actor, id, () => readFile(name, bytes));
  },
});

export const addText = defineUseCase({
  summary: "Adds a text, which may have Markdown headings. It replaces a file of the same name.",
  needs: "build",
  input: z.object({ id: idSchema, ...typedTextFields }),
  output: fileSchema,
  run: (actor, { id, ...typed }) => add(actor, id, async () => fileOfText(typed)),
});

async function add(actor: Actor, baseId: string, read: () => Promise<FileText>) {
  const base = await loadBase(db(), actor, baseId);
  return inTurn(actor.cabinetId, async () => {
    const file = await read();
    return transaction((tx) => storeFile(tx, actor, base, file));
  });
}
