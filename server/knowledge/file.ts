import { z } from "zod";
import { lineSchema, timeSchema } from "@/server/access/schemas";

export const formats = ["text", "markdown", "html", "pdf", "docx"] as const;
export type Format = (typeof formats)[number];

export const MAX_FILE_BYTES = 20 * 2 ** 20;

/** A file's text, ready to be cut into passages. */
export interface FileText {
  name: string;
  format: Format;
  /** Of the file as it was sent. */
  bytes: number;
  text: string;
}

export const fileSchema = z.object({
  id: z.string(),
  name: z.string(),
  format: z.enum(formats),
  bytes: z.number(),
  passages: z.number(),
  createdAt: timeSchema,
});

export const passageSchema = z.object({
  position: z.number(),
  heading: z.string(),
  page: z.number().nullable(),
  text: z.string(),
});

export type Passage = z.infer<typeof passageSchema>;

export const typedTextFields = { name: lineSchema(), text: z.string() };

export function fileOfText({ name, text }: { name: string; text: string }): FileText {
  return { name, format: "text", bytes: Buffer.byteLength(text), text };
}
