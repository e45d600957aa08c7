import { LRUCache } from "lru-cache";
import { isObject, type Value } from "@/server/expressions/value";

const SCRUBBED = "[secret]";

/** Shorter pieces of an encoded secret would match by chance. */
const SHORTEST_ENCODED = 5;

/** A secret this long is scrubbed from calls that don't use it too. A shorter one would spoil their answers. */
export const DISTINCTIVE_LENGTH = 8;

/** A whole spelling may be too long for a pattern, so only this much of it is searched for at first. */
const HEAD_LENGTH = 12;

type Scrub = <Given extends Value>(value: Given) => Given;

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

/** Every effect of a version asks for the same one. */
const scrubbers = new LRUCache<string, Scrub>({
  maxSize: 2 ** 20,
  sizeCalculation: (_, key) => key.length + 100,
});

/** Gives a function that removes every spelling of these secrets from a value, names included. */
export function scrubber(secrets: Iterable<string>): Scrub {
  const listed = [...secrets].filter((secret) => secret !== "");
  if (listed.length === 0) return (value) => value;
  const key = JSON.stringify(listed);
  let scrub = scrubbers.get(key);
  if (!scrub) scrubbers.set(key, (scrub = compileScrubber(listed)));
  return scrub;
}

function compileScrubber(secrets: string[]): Scrub {
  const spellings = secrets.flatMap(spellingsOf).sort((a, b) => b.length - a.length);
  const heads = new Set(spellings.map((text) => text.slice(0, HEAD_LENGTH).replace(/[^\w\s]/g, "\\$&")));
  const anyHead = new RegExp([...heads].join("|"));

  function scrubText(text: string): string {
    if (!anyHead.test(text)) return text;
    let rest = [text];
    for (const spelling of spellings)
      if (text.includes(spelling)) rest = rest.flatMap((part) => part.split(spelling));
    return rest.join(SCRUBBED);
  }

  function mayHold(value: Value): boolean {
    if (Array.isArray(value)) return value.some(mayHold);
    if (!isObject(value)) return anyHead.test(String(value));
    for (const name in value) if (anyHead.test(name) || mayHold(value[name] ?? null)) return true;
    return false;
  }

  function scrub(value: Value): Value {
    if (Array.isArray(value)) return value.map(scrub);
    if (isObject(value)) {
      const entries = Object.entries(value).map(([name, item]) => [scrubText(name), scrub(item)]);
      return Object.fromEntries(entries);
    }
    if (typeof value === "string") return scrubText(value);
    // A secret of digits can come back as a number.
    return value !== null && typeof value !== "boolean" && spellings.includes(String(value))
      ? SCRUBBED
      : value;
  }
  // The shape stays as it was. Most values hold no secret, and a copy of one may take hundreds of megabytes.
  return (value) => (mayHold(value) ? (scrub(value) as typeof value) : value);
}
