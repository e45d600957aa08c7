import { stringifyJson } from "@/server/expressions/json";
import type { Answer } from "@/server/nodes/context";
import type { Entry, TurnEntry } from "./entry";
import type { Ledger } from "./ledger";

const MOST_BYTES = 2 ** 20;
const LONGEST_MS = 250;

/** Entries are turned into text a few at a time, which is quicker than singly and still soon shows their size. */
const AT_ONCE = 24;

/** One journal row, with the answer if that came in it. The texts are JSON. */
export interface Row {
  seq: number;
  entries?: string;
  answer?: string;
}

/** What a walk has done since its last commit. */
export class Pending {
  private recent: Entry[] = [];
  private entries: string[] = [];
  private bytes = 0;
  private since = Date.now();
  private unsentAnswer: string | undefined;

  constructor(
    private readonly ledger: Ledger,
    public answer?: Answer,
  ) {}

  get isEmpty(): boolean {
    return this.entries.length === 0 && this.recent.length === 0;
  }

  get size(): number {
    this.writeOut();
    return this.bytes;
  }

  record(entry: Entry): void {
    if (this.isEmpty) this.since = Date.now();
    this.ledger.apply(entry);
    if (this.recent.push("turn" in entry ? this.withItsBeginning(entry) : entry) === AT_ONCE) this.writeOut();
  }

  respond(answer: Answer): void {
    if (this.answer) return;
    this.answer = answer;
    this.unsentAnswer = stringifyJson(answer);
  }

  isBehind(now: number): boolean {
    return this.bytes > MOST_BYTES || (now - this.since > LONGEST_MS && !this.isEmpty);
  }

  /** The next row, with one more entry if given. It stays pending until `sent` is called. */
  peek(last?: Entry): Row & { sent(): void } {
    this.writeOut();
    const { length } = this.entries;
    const { bytes, unsentAnswer: answer } = this;
    const texts = last ? [...this.entries, stringifyJson(last)] : this.entries;
    const entries = texts.length > 0 ? `[${texts.join(",")}]` : undefined;
    return {
      seq: this.ledger.seq,
      entries,
      answer,
      sent: () => {
        this.entries = this.entries.slice(length);
        this.bytes -= bytes;
        this.since = Date.now();
        if (answer) this.unsentAnswer = undefined;
        if (entries) this.ledger.seq++;
        if (!last) return;
        this.ledger.apply(last);
        this.ledger.size += texts[length]?.length ?? 0;
      },
    };
  }

  private withItsBeginning(entry: TurnEntry): TurnEntry {
    const { node, place, turn } = entry;
    const begun = this.recent.findLast((each) => "begin" in each);
    if (begun?.begin !== turn || begun.node !== node || begun.place !== place) return entry;
    this.recent.splice(this.recent.lastIndexOf(begun), 1);
    return { ...entry, keys: begun.keys };
  }

  private writeOut(): void {
    if (this.recent.length === 0) return;
    const text = stringifyJson(this.recent).slice(1, -1);
    this.recent = [];
    this.entries.push(text);
    this.bytes += text.length;
    this.ledger.size += text.length;
  }
}
