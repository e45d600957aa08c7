import { isObject, type Value } from "@/server/expressions/value";

const SCRUBBED = "[secret]";

/** Shorter pieces of an encoded secret would match by chance. */
const SHORTEST_ENCODED = 5;

/** The ways in which a remote might echo a secret. */
export function spellingsOf(secret: string): string[] {
  if (secret === "") return [];
  const bytes = Buffer.from(secret);
  const json = JSON.stringify(secret).slice(1, -1);
  const percent = encodeURIComponent(bytes.toString());
  const form = new URLSearchParams({ "": secret }).toString().slice(1);
  const texts = [
    secret,
    json,
    json.replaceAll("/", "\\/"),
    json.replace(/[^\x20-\x7e]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`),
    // A header's bytes are read back as Latin-1.
    bytes.toString("latin1"),
    encodeURI(bytes.toString()),
    ...[percent, form].flatMap((text) => [text, text.replace(/%../g, (escape) => escape.toLowerCase())]),
  ];

  const hex = bytes.toString("hex");
  const base64 = [bytes.toString("base64"), ...[0, 1, 2].map((offset) => base64Inside(bytes, offset))];
  const encoded = [
    hex,
    hex.toUpperCase(),
    ...base64.flatMap((text) => [
      text,
      text.replaceAll("+", "-").replaceAll("/", "_"),
      encodeURIComponent(text),
    ]),
  ];
  return [...new Set([...texts, ...encoded.filter((text) => text.length >= SHORTEST_ENCODED)])];
}

/** The characters that depend on the secret alone, when it is encoded after `offset` other bytes. */
function base64Inside(bytes: Buffer, offset: number): string {
  const text = Buffer.concat([Buffer.alloc(offset), bytes]).toString("base64");
  return text.slice(Math.ceil((offset * 4) / 3), Math.floor(((offset + bytes.length) * 4) / 3));
}

/** Gives a function that removes every spelling of these secrets from a value, names included. */
export function scrubber(secrets: Iterable<string>): <Given extends Value>(value: Given) => Given {
  const spellings = [...secrets].flatMap(spellingsOf).sort((a, b) => b.length - a.length);
  if (spellings.length === 0) return (value) => value;
  const pattern = new RegExp(spellings.map((text) => text.replace(/[^\w\s]/g, "\\$&")).join("|"), "g");

  function scrub(value: Value): Value {
    if (Array.isArray(value)) return value.map(scrub);
    if (isObject(value)) {
      const entries = Object.entries(value).map(([name, item]) => [
        name.replace(pattern, SCRUBBED),
        scrub(item),
      ]);
      return Object.fromEntries(entries);
    }
    if (typeof value === "string") return value.replace(pattern, SCRUBBED);
    // A secret of digits can come back as a number.
    return value !== null && typeof value !== "boolean" && spellings.includes(String(value))
      ? SCRUBBED
      : value;
  }
  // The shape stays as it was.
  return (value) => scrub(value) as typeof value;
}
