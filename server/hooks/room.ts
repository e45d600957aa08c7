import { Refusal } from "@/server/foundations/refusal";

/** Something scarce in this process. One cabinet gets at most half of what the others leave. */
class Share {
  private used = 0;
  private readonly usedBy = new Map<string, number>();

  constructor(
    private readonly capacity: number,
    private readonly what: string,
  ) {}

  require(cabinetId: string, amount: number): void {
    if (this.used + (this.usedBy.get(cabinetId) ?? 0) + 2 * amount <= this.capacity) return;
    const message = `The server is handling all the ${this.what} that it can for this cabinet. Send it again shortly.`;
    throw new Refusal("unavailable", message, { code: "overloaded" });
  }

  add(cabinetId: string, amount: number): void {
    if (amount === 0) return;
    this.used += amount;
    const own = (this.usedBy.get(cabinetId) ?? 0) + amount;
    if (own > 0) this.usedBy.set(cabinetId, own);
    else this.usedBy.delete(cabinetId);
  }
}

const calls = new Share(4096, "calls");
const bodies = new Share(128 * 2 ** 20, "large bodies");

/** This much of each body isn't counted, so a flood of large bodies never shuts out the usual ones. */
const SMALL_BODY_BYTES = 64 * 1024;

/** By cabinet: settles when the bodies that it is expanding are done. */
const growing = new Map<string, Promise<unknown>>();

/** What one call holds until it is answered. Each method but `leave` throws a Refusal when there is no room. */
export class Room {
  private bytes = 0;
  private calls = 0;

  constructor(private readonly cabinetId: string) {}

  /** It takes nothing: a sender who announces a body and stalls must not keep others out. */
  expect(bodyBytes: number): void {
    if (bodyBytes > SMALL_BODY_BYTES) bodies.require(this.cabinetId, bodyBytes - SMALL_BODY_BYTES);
  }

  /** The body has grown to this size. */
  hold(bodyBytes: number): void {
    const more = bodyBytes - SMALL_BODY_BYTES - this.bytes;
    if (more <= 0) return;
    bodies.require(this.cabinetId, more);
    bodies.add(this.cabinetId, more);
    this.bytes += more;
  }

  /** A cabinet's bodies take turns, since only expanding one tells how much room it needs. */
  grow(expand: () => Promise<Buffer>): Promise<Buffer> {
    const { cabinetId } = this;
    const grown = (growing.get(cabinetId) ?? Promise.resolve()).then(async () => {
      const body = await expand();
      this.hold(body.length);
      return body;
    });
    const done: Promise<unknown> = grown
      .catch(() => {})
      .then(() => growing.get(cabinetId) === done && growing.delete(cabinetId));
    growing.set(cabinetId, done);
    return grown;
  }

  /** The whole body has come, and the work begins. */
  enter(): void {
    calls.require(this.cabinetId, 1);
    calls.add(this.cabinetId, 1);
    this.calls++;
  }

  leave(): void {
    bodies.add(this.cabinetId, -this.bytes);
    calls.add(this.cabinetId, -this.calls);
  }
}
