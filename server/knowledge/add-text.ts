import { z } from "zod";
import { idSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { addFile } from "./add-file";
import { fileOfText, fileSchema, typedTextFields } from "./file";

export const addText = defineUseCase({
  summary: "Adds a text, which may have Markdown headings. It replaces a file of the same name.",
  needs: "build",
  input: z.object({ id: idSchema, ...typedTextFields }),
  output: fileSchema,
  run: (actor, { id, ...typed }) => addFile(actor, id, async () => fileOfText(typed)),
});
