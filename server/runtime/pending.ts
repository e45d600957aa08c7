import { stringifyJson } from "@/server/expressions/json";
import type { Answer } from "@/server/nodes/context";
import type { Entry } from "./entry";
import type { Ledger } from "./ledger";

const MOST_BYTES = 2 ** 20;
const LONGEST_MS = 250;

/** One journal row, with the answer if that came in it. The texts are JSON. */
export interface Row {
  seq: number;
  entries?: string;
  answer?: string;
}

/** What a walk has done since its last commit. */
export class Pending {
  private entries: string[] = [];
  private bytes = 0;
  private since = Date.now();
  private unsentAnswer: string | undefined;

  constructor(
    private readonly ledger: Ledger,
    public answer?: Answer,
  ) {}

  get isEmpty(): boolean {
    return this.entries.length === 0;
  }

  get size(): number {
    return this.bytes;
  }

  record(entry: Entry): void {
    const text = stringifyJson(entry);
    if (this.isEmpty) this.since = Date.now();
    this.entries.push(text);
    this.bytes += text.length;
    this.ledger.size += text.length;
    this.ledger.apply(entry);
  }

  respond(answer: Answer): void {
    if (this.answer) return;
    this.answer = answer;
    this.unsentAnswer = stringifyJson(answer);
  }

  isBehind(now: number): boolean {
    return this.bytes > MOST_BYTES || (this.bytes > 0 && now - this.since > LONGEST_MS);
  }

  /** The next row, with one more entry if given. It stays pending until `sent` is called. */
  peek(last?: Entry): Row & { sent(): void } {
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
}
