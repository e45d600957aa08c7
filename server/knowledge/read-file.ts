import { fork } from "node:child_process";
import { log } from "@/server/foundations/log";
import { Refusal } from "@/server/foundations/refusal";
import { MAX_FILE_BYTES, type FileText } from "./file";
import type { Fault, Reading } from "./reader/read.mjs";

const LONGEST_READING_MS = 120_000;

const explanations: Record<Fault, string> = {
  scanned:
    "has pictures of pages and no text, as a scan does. Run text recognition (OCR) on it, or paste its text.",
  encrypted: "is protected by a password. Open it, save a copy with no password, and upload that.",
  damaged: "is damaged, or isn't what its name says. Open it, save it again, and upload the new copy.",
  unsupported: "isn't text, Markdown, HTML, PDF or DOCX. Save it as one of those.",
  encoding: "is in an encoding that can't be told from its text. Save it as UTF-8.",
  too_long: "unpacks to more than 20 million characters. Split it into smaller files.",
  too_complex: "takes too much memory or time to read. Split it into smaller files, or save it as text.",
};

export async function readFile(name: string, bytes: Buffer): Promise<FileText> {
  const reading = await readElsewhere(name, bytes);
  if ("text" in reading) return { name, bytes: bytes.length, ...reading };

  if (reading.reason) log.info({ reason: reading.reason }, "a knowledge file could not be read");
  throw new Refusal("invalid", `"${name}" ${explanations[reading.fault]}`, { code: `file_${reading.fault}` });
}

/** In a process of its own, which has none of our settings, and whose death costs nothing. */
async function readElsewhere(name: string, bytes: Buffer): Promise<Reading> {
  // Imported only when serving, by which time the process has told Next's copy of it where it is.
  const { rootFolder } = await import("@/server/root");
  const reader = fork(/* turbopackIgnore: true */ `${rootFolder}/server/knowledge/reader/main.mjs`, {
    env: { NODE_ENV: "production" },
    execArgv: [],
    serialization: "advanced",
    stdio: ["ignore", "ignore", "ignore", "ipc"],
    timeout: LONGEST_READING_MS,
    killSignal: "SIGKILL",
  });
  return new Promise((resolve, reject) => {
    reader.once("message", resolve);
    reader.once("disconnect", () => setImmediate(resolve, { fault: "too_complex" }));
    reader.on("error", reject);
    reader.send({ name, bytes, mostCharacters: MAX_FILE_BYTES });
  });
}
