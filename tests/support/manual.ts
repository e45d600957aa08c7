import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { rootFolder } from "@/server/root";

const folder = join(rootFolder, "docs");

/** Every page of docs/, as one text. */
export function wholeManual(): string {
  const pages = readdirSync(folder).filter((name) => name.endsWith(".md"));
  return pages.map((page) => readFileSync(join(folder, page), "utf8")).join("\n");
}

/** The one code block of a page in docs/ that holds this text. */
export function exampleIn(page: string, text: string): string {
  const manual = readFileSync(join(folder, page), "utf8");
  const blocks = [...manual.matchAll(/^```\w+\n(.*?)^```/gms)].map(([, block = ""]) => block);
  const [found, ...others] = blocks.filter((block) => block.includes(text));
  if (!found || others.length > 0) throw new Error(`${page} should have one example with "${text}".`);
  return found;
}
