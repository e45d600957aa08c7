import { stripVTControlCharacters } from "node:util";
import { Refusal } from "@/server/foundations/refusal";
import type { FileText, Passage } from "./file";

/** In characters: a few paragraphs, so that five of them cost a model little. */
export const LONGEST_PASSAGE = 1200;
/** Those that give no passage are read without a pause, so their number bounds how long the thread is held. */
const MOST_MARKS = 200_000;

/** Where a long text is cut, from the best place to the worst. */
const breaks = [/\n\n/g, /\n/g, /[.!?…]["»”)]?\s|[。！？]/g, /\s/g];

interface Section {
  heading: string;
  page: number | null;
  text: string;
}

/** Cuts a text at its headings and pages, and then between paragraphs. Each passage is made as it is asked for. */
export function* passagesOf(file: Pick<FileText, "format" | "text">): Generator<Passage> {
  let position = 0;
  for (const section of sectionsOf(file)) {
    for (const text of cut(section.text)) yield { ...section, position: position++, text };
  }
}

function* sectionsOf({ format, text }: Pick<FileText, "format" | "text">): Generator<Section> {
  // A mark is a code fence, a page's end, a heading, or a line that is underlined as one.
  const marks =
    /^(?:(```|~~~)[^\n]*|(\f)|(#{1,6})[ \t\u00a0]+(\S[^\n]{0,199})|(\p{L}[^\n]{0,199})\n(={3,}|-{3,})[ \t]*)$/gmu;
  const source = text.replace(/\r\n?/g, "\n");
  let headings: { level: number; title: string }[] = [];
  let page = format === "pdf" ? 1 : null;
  let start = 0;
  let fence: string | undefined;
  let isBare = false;

  /** A heading that has nothing under it is text, or it would be lost. */
  function* sectionTo(end: number, nextLevel: number): Generator<Section> {
    const body = source.slice(start, end).trim();
    const last = headings.at(-1);
    const heading = tidy(headings.map(({ title }) => title).join(" › "));
    if (body !== "") yield { heading, page, text: body };
    else if (isBare && last && nextLevel <= last.level) yield { heading, page, text: last.title };
    isBare &&= body === "";
  }

  let count = 0;
  for (const match of source.matchAll(marks)) {
    if (++count > MOST_MARKS) throw tooManyMarks();
    const [whole, fenceMark, pageEnd, hashes, titleAfter, titleAbove = "", underline] = match;
    if (fenceMark && (fence ?? fenceMark) === fenceMark) fence = fence ? undefined : fenceMark;
    if (fenceMark || (fence && !pageEnd)) continue;

    if (pageEnd) {
      yield* sectionTo(match.index, Infinity);
      page &&= page + 1;
    } else {
      const level = hashes?.length ?? (underline?.startsWith("=") ? 1 : 2);
      yield* sectionTo(match.index, level);
      const title = (titleAfter ?? titleAbove).replace(/\s#+\s*$/, "").trim();
      headings = [...headings.filter((heading) => heading.level < level), { level, title }];
      isBare = true;
    }
    start = match.index + whole.length;
  }
  yield* sectionTo(source.length, 0);
}

function tooManyMarks(): Refusal {
  const message =
    "The file has more than 200,000 headings, pages and code blocks. Split it into smaller files.";
  return new Refusal("invalid", message, { code: "file_too_long" });
}

function* cut(text: string): Generator<string> {
  for (let start = 0; start < text.length;) {
    const left = text.length - start;
    // The last two passages share what is left, so that neither is a scrap.
    const room = left > 1.5 * LONGEST_PASSAGE ? LONGEST_PASSAGE : Math.ceil((left * 2) / 3);
    const end = left > LONGEST_PASSAGE ? start + lastBreak(text.slice(start, start + room)) : text.length;
    const passage = tidy(text.slice(start, end));
    if (/[\p{L}\p{N}]/u.test(passage)) yield passage;
    start = end;
  }
}

function lastBreak(text: string): number {
  for (const pattern of breaks) {
    const last = [...text.matchAll(pattern)].at(-1);
    if (last && last.index > text.length / 3) return last.index + last[0].length;
  }
  return /[\ud800-\udbff]$/.test(text) ? text.length - 1 : text.length;
}

/** Also drops what can't be seen and would split a word, and NUL, which PostgreSQL refuses. */
function tidy(text: string): string {
  return stripVTControlCharacters(text)
    .replace(/[\0\u00ad\u200b\ufeff]/g, "")
    .replace(/\s+/g, tidyGap)
    .trim()
    .toWellFormed();
}

/** Keeps a line's indentation, and at most one empty line. */
function tidyGap(gap: string): string {
  const first = gap.indexOf("\n");
  if (first === -1) return gap;
  const last = gap.lastIndexOf("\n");
  return (first < last ? "\n" : "") + gap.slice(last);
}
