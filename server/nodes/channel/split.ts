/** From the best place to break to the worst: a paragraph, a line, a sentence, a word. */
const BREAKS = [/\n\s*\n/g, /\n/g, /[.!?…]\s|[。！？]/g, /\s/g];

const graphemes = new Intl.Segmenter();

/** Parts of at most `limit` UTF-16 units, which together are the text. */
export function splitText(text: string, limit: number): string[] {
  const parts: string[] = [];
  let from = 0;
  while (text.length - from > limit) {
    const length = lengthOfPart(text.slice(from, from + limit + 2), limit);
    parts.push(text.slice(from, from + length));
    from += length;
  }
  return [...parts, text.slice(from)];
}

/** `window` reaches past the limit, to show whether a character lies across it. */
function lengthOfPart(window: string, limit: number): number {
  const fitting = window.slice(0, limit);
  for (const pattern of BREAKS) {
    const last = [...fitting.matchAll(pattern)].at(-1);
    const end = last ? last.index + last[0].length : 0;
    if (end > limit / 2) return end;
  }
  const beforeCharacter = graphemes.segment(window).containing(limit)?.index;
  if (beforeCharacter) return beforeCharacter;
  // One character with endless marks can only be cut between code points.
  return (window.codePointAt(limit - 1) ?? 0) > 0xffff ? limit - 1 : limit;
}
