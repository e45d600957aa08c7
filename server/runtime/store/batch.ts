import { isOutage } from "@/db/errors";

const MOST_ITEMS = 256;
const MOST_BYTES = 8 * 2 ** 20;

/** A write of this many bytes doesn't wait for company: PostgreSQL can store it while the next is computed. */
const WORTH_A_COMMIT = 16_384;

interface Waiting<Item, Result> {
  item: Item;
  resolve(result: Result): void;
  reject(error: unknown): void;
}

/**
 * Writes that arrive together share one statement and one commit, in the order they arrived. When the
 * database refuses a batch, its writes are tried one by one, so that one can't fail the others.
 */
export class Batcher<Item, Result> {
  private readonly waiting: Waiting<Item, Result>[] = [];
  private busy = false;

  constructor(
    /** Gives the items' results, in their order. */
    private readonly write: (items: Item[]) => Promise<Result[]>,
    private readonly sizeOf: (item: Item) => number,
  ) {}

  get length(): number {
    return this.waiting.length;
  }

  add(item: Item): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ item, resolve, reject });
      if (this.busy) return;
      this.busy = true;
      if (this.sizeOf(item) > WORTH_A_COMMIT) void this.drain();
      else setImmediate(() => void this.drain());
    });
  }

  private async drain(): Promise<void> {
    while (this.waiting.length > 0) await this.flush(this.take());
    this.busy = false;
  }

  private take(): Waiting<Item, Result>[] {
    let count = 0;
    let bytes = 0;
    for (const { item } of this.waiting) {
      bytes += this.sizeOf(item);
      if (++count === MOST_ITEMS || bytes > MOST_BYTES) break;
    }
    return this.waiting.splice(0, count);
  }

  private async flush(batch: Waiting<Item, Result>[]): Promise<void> {
    try {
      const results = await this.write(batch.map(({ item }) => item));
      // There is a result for each item.
      batch.forEach(({ resolve }, index) => resolve(results[index] as Result));
    } catch (error) {
      if (batch.length === 1 || isOutage(error)) for (const { reject } of batch) reject(error);
      else for (const one of batch) await this.flush([one]);
    }
  }
}
