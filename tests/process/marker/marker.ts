import { randomBytes } from "node:crypto";

const halves = [randomBytes(12).toString("hex"), randomBytes(12).toString("hex")];

/** The signs in its middle make its URL and JSON spellings differ from the plain one. */
export const MARKER = halves.join('+/"&=');

/** The marker in the form of a Telegram bot's token. */
export const BOT_MARKER = `7000001:${halves.join("-")}`;

/** Each half is sought alone, which also finds a prefix, a suffix, and any escaping of the middle. */
const spellings = halves.flatMap((half) => [
  half,
  Buffer.from(half).toString("hex"),
  // Base64 spells a text in three ways, by where it starts. The ends depend on its neighbours.
  ...["", " ", "  "].map((lead) =>
    Buffer.from(lead + half)
      .toString("base64")
      .slice(4, -4),
  ),
]);

export function holdsMarker(text: string): boolean {
  return spellings.some((spelling) => text.includes(spelling));
}
