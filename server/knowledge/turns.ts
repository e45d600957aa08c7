import { Refusal } from "@/server/foundations/refusal";
import { singleton } from "@/server/foundations/singleton";

const MOST_WAITING = { inCabinet: 4, inAll: 12 };

const line = singleton("knowledge-line", () => ({
  cabinets: new Array<string>(),
  last: Promise.resolve<unknown>(undefined),
}));

/**
 * Takes in one file at a time. Reading and indexing one can keep a core, a database connection and much
 * memory busy for many seconds, and runs need those more.
 */
export async function inTurn<Result>(cabinetId: string, work: () => Promise<Result>): Promise<Result> {
  const own = line.cabinets.filter((id) => id === cabinetId).length;
  if (own >= MOST_WAITING.inCabinet || line.cabinets.length >= MOST_WAITING.inAll) {
    throw new Refusal(
      "rate_limited",
      "Too many files are being read. Send this one when one of them is done.",
    );
  }
  line.cabinets.push(cabinetId);
  const result = line.last.then(work).finally(() => line.cabinets.shift());
  line.last = result.catch(() => {});
  return result;
}
