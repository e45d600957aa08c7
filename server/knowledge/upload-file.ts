import { z } from "zod";
import { idSchema, lineSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { Refusal } from "@/server/foundations/refusal";
import { addFile } from "./add-file";
import { fileSchema, MAX_FILE_BYTES } from "./file";
import { readFile } from "./read-file";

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
    return addFile(actor, id, () => readFile(name, bytes));
  },
});
