import type { Share } from "@/server/foundations/share";

/** This much of each body isn't counted, so a flood of large bodies never shuts out the usual ones. */
const SMALL_BODY_BYTES = 64 * 1024;

/** The memory that one request's body holds until it is answered. With no room left, it throws a Refusal. */
export class BodyRoom {
  private bytes = 0;

  constructor(
    private readonly bodies: Share,
    protected readonly holder: string,
  ) {}

  /** It takes nothing: a sender who announces a body and stalls must not keep others out. */
  expect(bodyBytes: number): void {
    if (bodyBytes > SMALL_BODY_BYTES) this.bodies.require(this.holder, bodyBytes - SMALL_BODY_BYTES);
  }

  /** The body has grown to this size. */
  hold(bodyBytes: number): void {
    const more = bodyBytes - SMALL_BODY_BYTES - this.bytes;
    if (more <= 0) return;
    this.bodies.take(this.holder, more);
    this.bytes += more;
  }

  leave(): void {
    this.bodies.giveBack(this.holder, this.bytes);
  }
}
