export type Piece = { text: string; href?: string };

const ADDRESS = /\bhttps?:\/\/[^\s<>"`]+/gi;
const CLOSERS: Record<string, string> = { ")": "(", "]": "[", "}": "{" };

/** Cuts a text at its web addresses. Only http and https become links, and each shows where it leads. */
export function findLinks(text: string): Piece[] {
  const pieces: Piece[] = [];
  let from = 0;
  for (const match of text.matchAll(ADDRESS)) {
    const href = withoutPunctuation(match[0]);
    if (!leadsWhereItSays(href)) continue;
    pieces.push({ text: text.slice(from, match.index) }, { text: href, href });
    from = match.index + href.length;
  }
  return [...pieces, { text: text.slice(from) }].filter((piece) => piece.text !== "");
}

/** What ends the sentence, or closes a bracket that was opened before the address, isn't part of it. */
function withoutPunctuation(address: string): string {
  let end = address.length;
  const isLoose = (last: string) =>
    ".,;:!?'*»…".includes(last) || (last in CLOSERS && !address.includes(CLOSERS[last] ?? ""));
  while (end > 0 && isLoose(address.charAt(end - 1))) end--;
  return address.slice(0, end);
}

/** `https://bank.example@evil.example` reads as one host and leads to another. */
function leadsWhereItSays(href: string): boolean {
  try {
    const { username, password } = new URL(href);
    return username === "" && password === "";
  } catch {
    return false;
  }
}
