import { z } from "zod";
import { lineSchema } from "@/server/access/schemas";
import { depthOf, JsonError, MAX_JSON_DEPTH, parseJson } from "@/server/expressions/json";
import { isObject, type Value } from "@/server/expressions/value";
import { Refusal } from "@/server/foundations/refusal";
import { documentSchema } from "@/server/graph/document";
import { carriedFields } from "./carried";

const exportSchema = z.object({ name: lineSchema().optional(), document: documentSchema, ...carriedFields });

/** Reads an export, or a bare document. No refusal quotes the file, which may hold a secret. */
export function readPipelineFile(text: string): z.infer<typeof exportSchema> {
  const value = parseFile(text);
  if (depthOf(value) > MAX_JSON_DEPTH)
    throw unreadable(`The file is nested more than ${MAX_JSON_DEPTH} levels deep. Flatten its values.`);
  if (!isObject(value) || !("document" in value || "links" in value)) {
    throw unreadable(
      "This is JSON, but no Portico pipeline. Choose an exported file, or a document with `nodes` and `links`.",
    );
  }

  const parsed = exportSchema.safeParse("document" in value ? value : { document: value });
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues
    .slice(0, 3)
    .map((issue) => `\`${issue.path.join(".")}\`: ${issue.message}`);
  throw unreadable(`The file isn't a valid pipeline. ${faults.join("; ")}`);
}

function parseFile(text: string): Value {
  if (text.includes("\0"))
    throw unreadable("The file isn't UTF-8 text. Save it as UTF-8, and import it again.");
  // A byte-order mark counts as white space here.
  if (text.trim() === "") throw unreadable("The file is empty. Choose a pipeline's exported .json file.");

  const json = text.replace(/^\uFEFF/, "");
  try {
    return parseJson(json);
  } catch (error) {
    if (!(error instanceof JsonError)) throw error;
    throw unreadable(`The file can't be read. ${error.message}`);
  }
}

function unreadable(message: string): Refusal {
  return new Refusal("invalid", message, { code: "invalid_file" });
}
