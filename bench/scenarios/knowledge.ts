import { createBase } from "@/tests/support/knowledge";
import type { Scenario } from "../scenario";

const FILES = 50;
const PASSAGES_IN_FILE = 1000;
const WORDS_IN_PASSAGE = 100;
const VOCABULARY = 30_000;
const SEARCHES = 100;

const syllables = [..."bdgkmnprtvz"].flatMap((consonant) => [..."aiou"].map((vowel) => consonant + vowel));

function wordOf(rank: number): string {
  let word = "";
  for (let rest = rank; rest > 0; rest = Math.floor(rest / syllables.length))
    word += syllables[rest % syllables.length];
  return `${word}x`;
}

/** Words as a language spreads them (Zipf's law), with none dropped as a stop word. The same on every run. */
function speaker(): (words: number) => string {
  let state = 1;
  const random = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
  return (length) => Array.from({ length }, () => wordOf(Math.floor(VOCABULARY ** random()))).join(" ");
}

/** Searches 50,000 passages through REST, with questions of eight words, and of the eight commonest. */
const scenario: Scenario = async ({ api }) => {
  const base = await createBase(api);
  const say = speaker();
  const began = performance.now();
  for (let file = 0; file < FILES; file++) {
    const passages = Array.from({ length: PASSAGES_IN_FILE }, () => `# ${say(2)}\n${say(WORDS_IN_PASSAGE)}`);
    await base.addText(`part ${file}`, passages.join("\n"));
  }
  const rate = (FILES * PASSAGES_IN_FILE * 1000) / (performance.now() - began);

  async function time(name: string, question: () => string) {
    const times: number[] = [];
    while (times.length < SEARCHES) {
      const asked = performance.now();
      const { items } = await base.search(question());
      if (items.length < 5) throw new Error("A search found too little.");
      times.push(performance.now() - asked);
    }
    times.sort((a, b) => a - b);
    return { name, figures: { "p50 ms": times[SEARCHES * 0.5] ?? 0, "p95 ms": times[SEARCHES * 0.95] ?? 0 } };
  }

  const commonest = [1, 2, 3, 4, 5, 6, 7, 8].map(wordOf).join(" ");
  return [
    { name: "index knowledge", figures: { "passages/s": rate } },
    await time("search 50,000 passages", () => say(8)),
    await time("search them for the commonest words", () => commonest),
  ];
};

export default scenario;
