import { getDocumentProxy } from "unpdf";

/** @typedef {{ text: string, size: number, y: number }} Line */

/** A scan may still carry a page number or a scanner's stamp as text. */
const FEWEST_LETTERS_A_PAGE = 10;

/**
 * @param {Uint8Array} bytes
 * @returns {Promise<import("./read.mjs").Reading>}
 */
export async function readPdf(bytes) {
  /** @type {Line[][]} */
  const pages = [];
  try {
    const document = await getDocumentProxy(bytes);
    for (let number = 1; number <= document.numPages; number++) {
      const { items } = await (await document.getPage(number)).getTextContent();
      pages.push(linesOf(items.filter((item) => "str" in item)));
    }
  } catch (error) {
    if (error instanceof Error && error.name === "PasswordException") return { fault: "encrypted" };
    throw error;
  }

  const levels = headingLevels(pages.flat());
  const text = pages.map((lines) => textOfPage(lines, levels)).join("\n\f\n");
  const letters = text.replaceAll(/\P{L}+/gu, "").length;
  return letters < FEWEST_LETTERS_A_PAGE * pages.length ? { fault: "scanned" } : { format: "pdf", text };
}

/**
 * @param {{ str: string, transform: number[], hasEOL: boolean }[]} items
 * @returns {Line[]}
 */
function linesOf(items) {
  /** @type {Line[]} */
  const lines = [];
  /** @type {Line | undefined} */
  let line;
  for (const { str, transform, hasEOL } of items) {
    const [, , skew = 0, height = 0, , y = 0] = transform;
    const size = Math.round(Math.hypot(skew, height));
    if (str.trim() === "") {
      if (line) line.text += str;
    } else if (line && Math.abs(line.y - y) < size) {
      line.text += str;
      line.size = Math.min(line.size, size);
    } else {
      lines.push((line = { text: str, size, y }));
    }
    if (hasEOL) line = undefined;
  }
  return lines;
}

/**
 * A PDF has no headings, only larger type. This gives the sizes that count as headings, largest first.
 * @param {Line[]} lines
 */
function headingLevels(lines) {
  /** @type {Map<number, number>} */
  const characters = new Map();
  for (const { size, text } of lines) characters.set(size, (characters.get(size) ?? 0) + text.length);
  const [[body] = [0]] = [...characters].sort(([, one], [, other]) => other - one);
  return [...characters.keys()].filter((size) => size >= body * 1.14).sort((one, other) => other - one);
}

/**
 * @param {Line[]} lines
 * @param {number[]} levels
 */
function textOfPage(lines, levels) {
  /** @type {string[][]} */
  const paragraphs = [];
  for (const [index, line] of lines.entries()) {
    const above = lines[index - 1];
    const goesOn = above?.size === line.size && Math.abs(above.y - line.y) < line.size * 1.6;
    const level = Math.min(levels.indexOf(line.size) + 1, 6);
    if (goesOn) paragraphs.at(-1)?.push(line.text.trim());
    else paragraphs.push([`${"#".repeat(level)} ${line.text}`.trim()]);
  }
  return paragraphs.map(unwrap).join("\n\n");
}

/**
 * Joins the lines that the page's width broke, and the words that it hyphenated.
 * @param {string[]} lines
 */
function unwrap(lines) {
  const lineBreak = lines[0]?.startsWith("#") ? /\n/g : /\n(?=\p{Ll})/gu;
  return lines
    .join("\n")
    .replaceAll(/(?<=\p{L})[-\u00ad]\n(?=\p{Ll})/gu, "")
    .replaceAll(lineBreak, " ");
}
