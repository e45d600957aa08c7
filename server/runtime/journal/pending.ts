import { stringifyJson } from "@/server/expressions/json";
import type { Answer } from "@/server/nodes/context";
import { placeInTurn, type BeginEntry, type Entry, type StepEntry, type TurnEntry } from "./entry";
import type { Ledger } from "./ledger";
import { canBePacked, Packer, SAVED_BYTES, type StoredEntry } from "./packed";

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

interface OpenTurn {
  begin: BeginEntry;
  inner: string;
  steps: StepEntry[];
}

/** What a walk has done since its last commit. */
export class Pending {
  /** A turn that has only computed so far. Its walk never looks those steps up, so the ledger needn't have them yet. */
  private open: OpenTurn | undefined;
  private packer: Packer | undefined;
  private recent: StoredEntry[] = [];
  /** How many entries `recent` stands for. */
  private count = 0;
  private entries: string[] = [];
  private bytes = 0;
  private since = Date.now();
  private unsentAnswer: string | undefined;

  constructor(
    private readonly ledger: Ledger,
    public answer?: Answer,
  ) {}

  get isEmpty(): boolean {
    return this.entries.length === 0 && this.count === 0 && !this.open;
  }

  get size(): number {
    this.settle();
    this.writeOut();
    return this.bytes;
  }

  record(entry: Entry): void {
    if (this.isEmpty) this.since = Date.now();
    if (this.open && this.addToOpenTurn(this.open, entry)) return;
    this.settle();
    if ("begin" in entry)
      this.open = { begin: entry, inner: placeInTurn(entry.place, entry.node, entry.begin), steps: [] };
    else this.add(entry);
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
    this.settle();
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

  private addToOpenTurn(open: OpenTurn, entry: Entry): boolean {
    const { node, place, begin, keys } = open.begin;
    if (canBePacked(entry)) {
      const fits = entry.place === open.inner && open.steps.length < AT_ONCE;
      if (fits) open.steps.push(entry);
      return fits;
    }
    if (!("turn" in entry) || entry.turn !== begin || entry.node !== node || entry.place !== place)
      return false;

    this.open = undefined;
    this.ledger.addTurn(entry);
    this.packerFor(entry).addTurn(keys, open.steps, entry);
    this.ledger.size += SAVED_BYTES * (open.steps.length + 1);
    this.counted(open.steps.length + 1);
    return true;
  }

  private packerFor(turn: TurnEntry): Packer {
    const last = this.packer?.entry;
    const goesOn =
      last && last === this.recent.at(-1) && last.node === turn.node && last.place === turn.place;
    if (!this.packer || !goesOn) {
      this.packer = new Packer(turn);
      this.recent.push(this.packer.entry);
    }
    return this.packer;
  }

  private settle(): void {
    if (!this.open) return;
    const { begin, steps } = this.open;
    this.open = undefined;
    this.add(begin);
    for (const step of steps) this.add(step);
  }

  private add(entry: Entry): void {
    this.ledger.apply(entry);
    this.recent.push(entry);
    this.counted(1);
  }

  private counted(entries: number): void {
    this.count += entries;
    if (this.count >= AT_ONCE) this.writeOut();
  }

  private writeOut(): void {
    if (this.count === 0) return;
    const text = stringifyJson(this.recent).slice(1, -1);
    this.recent = [];
    this.packer = undefined;
    this.count = 0;
    this.entries.push(text);
    this.bytes += text.length;
    this.ledger.size += text.length;
  }
}
