import { groupBy } from "@/server/foundations/group-by";

/** Where one form of one of the question's words is in one file. */
export type Postings = {
  asked: string;
  word: string;
  fileId: string;
  /** How many passages the file has. */
  passages: number;
  postings: Buffer;
};

export interface Ranked {
  fileId: string;
  position: number;
  score: number;
}

const POSTING_BYTES = 4;
/** What a related word is worth, such as "deliver" for "delivery", beside the word itself. */
const RELATED_WORTH = 0.6;

/** The best passages by BM25: any of the words may match, and a rare one counts for more. */
export function rank(found: Postings[], passagesInBase: number, limit: number): Ranked[] {
  const scores = new Map<string, Float32Array>();
  for (const forms of groupBy(found, ({ asked }) => asked).values()) {
    const exact = rarityOf(
      forms.filter(({ word, asked }) => word === asked),
      passagesInBase,
    );
    const related = RELATED_WORTH * rarityOf(forms, passagesInBase);
    for (const inFile of groupBy(forms, ({ fileId }) => fileId).values()) {
      addBestForm(scores, inFile, ({ word, asked }) => (word === asked ? exact : related));
    }
  }
  return best(scores, limit);
}

function rarityOf(forms: Postings[], total: number): number {
  const count = forms.reduce((sum, { postings }) => sum + postings.length / POSTING_BYTES, 0);
  return Math.log(1 + (Math.max(0, total - count) + 0.5) / (count + 0.5));
}

/** A passage with several forms of a word has still matched one word. */
function addBestForm(
  scores: Map<string, Float32Array>,
  forms: Postings[],
  worthOf: (form: Postings) => number,
) {
  let gains: Float32Array | undefined;
  for (const form of forms) {
    const { fileId, passages, postings } = form;
    const totals = scores.get(fileId) ?? new Float32Array(passages);
    scores.set(fileId, totals);
    gains ??= new Float32Array(passages);

    const worth = worthOf(form) / 255;
    for (let offset = 0; offset < postings.length; offset += POSTING_BYTES) {
      const posting = postings.readInt32BE(offset);
      const position = posting >> 8;
      const more = worth * (posting & 255) - (gains[position] ?? 0);
      if (more <= 0) continue;
      gains[position] = (gains[position] ?? 0) + more;
      totals[position] = (totals[position] ?? 0) + more;
    }
  }
}

/** Of equal passages the older file's comes first, so a search always gives the same answer. */
function best(scores: Map<string, Float32Array>, limit: number): Ranked[] {
  const top: Ranked[] = [];
  let floor = 0;
  for (const fileId of [...scores.keys()].sort()) {
    scores.get(fileId)?.forEach((score, position) => {
      if (score <= floor) return;
      top.splice(top.findLastIndex((ranked) => ranked.score >= score) + 1, 0, { fileId, position, score });
      top.length = Math.min(top.length, limit);
      floor = top[limit - 1]?.score ?? 0;
    });
  }
  return top;
}
