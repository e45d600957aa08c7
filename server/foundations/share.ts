import { Refusal } from "./refusal";

/** Something scarce in this process. One holder gets at most half of what the others leave. */
export class Share {
  private used = 0;
  private readonly usedBy = new Map<string, number>();

  constructor(
    private readonly capacity: number,
    /** What there is no more room for, and for whom. */
    private readonly scarce: { what: string; whose: string },
  ) {}

  require(holder: string, amount: number): void {
    if (this.used + (this.usedBy.get(holder) ?? 0) + 2 * amount <= this.capacity) return;
    const { what, whose } = this.scarce;
    const message = `The server is handling all the ${what} that it can for ${whose}. Send it again shortly.`;
    throw new Refusal("unavailable", message, { code: "overloaded" });
  }

  take(holder: string, amount: number): void {
    this.require(holder, amount);
    this.add(holder, amount);
  }

  giveBack(holder: string, amount: number): void {
    if (amount > 0) this.add(holder, -amount);
  }

  private add(holder: string, amount: number): void {
    this.used += amount;
    const own = (this.usedBy.get(holder) ?? 0) + amount;
    if (own > 0) this.usedBy.set(holder, own);
    else this.usedBy.delete(holder);
  }
}
