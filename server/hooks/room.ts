import { Share } from "@/server/foundations/share";
import { BodyRoom } from "@/server/http/body-room";

const calls = new Share(4096, { what: "calls", whose: "this cabinet" });
const bodies = new Share(128 * 2 ** 20, { what: "large bodies", whose: "this cabinet" });

/** By cabinet: settles when the bodies that it is expanding are done. */
const growing = new Map<string, Promise<unknown>>();

/** What one call holds until it is answered. Each method but `leave` throws a Refusal when there is no room. */
export class Room extends BodyRoom {
  private calls = 0;

  constructor(cabinetId: string) {
    super(bodies, cabinetId);
  }

  /** A cabinet's bodies take turns, since only expanding one tells how much room it needs. */
  grow(expand: () => Promise<Buffer>): Promise<Buffer> {
    const cabinetId = this.holder;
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

  /** The whole body has come. */
  enter(): void {
    calls.take(this.holder, 1);
    this.calls++;
  }

  override leave(): void {
    super.leave();
    calls.giveBack(this.holder, this.calls);
  }
}
