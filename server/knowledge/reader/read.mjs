import { isUtf8 } from "node:buffer";

/**
 * The text is Markdown as far as headings go. In a PDF's, a form feed ends each page.
 * @typedef {"scanned" | "encrypted" | "damaged" | "unsupported" | "encoding" | "too_long" | "too_complex"} Fault
 * @typedef {{ format: "text" | "markdown" | "html" | "pdf" | "docx", text: string }
 *   | { fault: Fault, reason?: string }} Reading
 */

const ZIP = "504b0304";
/** Word's old format, and the wrapper of a DOCX that has a password. */
const COMPOUND_FILE = "d0cf11e0";

/**
 * @param {import("./main.mjs").Request} request
 * @returns {Promise<Reading>}
 */
export async function read({ name, bytes, mostCharacters }) {
  const reading = await readByContent(name, Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
  return "text" in reading && reading.text.length > mostCharacters ? { fault: "too_long" } : reading;
}

/**
 * @param {string} name
 * @param {Buffer} bytes
 * @returns {Promise<Reading>}
 */
async function readByContent(name, bytes) {
  const signature = bytes.toString("hex", 0, 4);
  if (bytes.toString("latin1", 0, 5) === "%PDF-" || /\.pdf$/i.test(name)) {
    const { readPdf } = await import("./pdf.mjs");
    return readPdf(new Uint8Array(bytes));
  }
  if (signature === ZIP && bytes.includes("word/document")) return readDocx(bytes);
  if (signature === COMPOUND_FILE && bytes.includes("EncryptedPackage", 0, "utf16le"))
    return { fault: "encrypted" };
  if (/\.docx$/i.test(name) && signature !== COMPOUND_FILE) return { fault: "damaged" };
  if (signature === ZIP || signature === COMPOUND_FILE) return { fault: "unsupported" };
  return readText(name, bytes);
}

/**
 * @param {Buffer} buffer
 * @returns {Promise<Reading>}
 */
async function readDocx(buffer) {
  const { default: mammoth } = await import("mammoth");
  const { value } = await mammoth.convertToHtml(
    { buffer },
    {
      styleMap: ["p[style-name='Title'] => h1:fresh"],
      convertImage: mammoth.images.imgElement(async () => ({ src: "" })),
    },
  );
  const { textOfHtml } = await import("./html.mjs");
  return { format: "docx", text: textOfHtml(value) };
}

/**
 * @param {string} name
 * @param {Buffer} bytes
 * @returns {Promise<Reading>}
 */
async function readText(name, bytes) {
  const { analyse } = await import("chardet");
  const [encoding] = isUtf8(bytes)
    ? [{ name: "utf-8", confidence: 100 }]
    : analyse(bytes.subarray(0, 200_000));
  const zeros = bytes.subarray(0, 8000).filter((byte) => byte === 0).length;
  // UTF-16 is full of zeros, and a stray one doesn't make valid UTF-8 a binary file.
  const allowed = encoding?.name === "utf-8" ? 2 : 0;
  if (zeros > allowed && !encoding?.name.startsWith("UTF-16")) return { fault: "unsupported" };
  if (!encoding || encoding.confidence < 20) return { fault: "encoding" };

  const decoder = new TextDecoder(encoding.name);
  // Unless it streams, Node reads windows-1252 as Latin-1.
  const text = decoder.decode(bytes, { stream: true }) + decoder.decode();
  if (text.startsWith("{\\rtf")) return { fault: "unsupported" };
  if (/\.x?html?$/i.test(name) || /^\s*<(!doctype html|html)/i.test(text)) {
    const { textOfHtml } = await import("./html.mjs");
    return { format: "html", text: textOfHtml(text) };
  }
  // As a heading, the columns' names go with every passage, and not only with the first rows.
  if (/\.[ct]sv$/i.test(name) && /^\S.{0,199}[\r\n]/.test(text)) return { format: "text", text: `# ${text}` };
  return { format: /\.(md|markdown)$/i.test(name) ? "markdown" : "text", text };
}
