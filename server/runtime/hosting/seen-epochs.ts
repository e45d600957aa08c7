import { singleton } from "@/server/foundations/singleton";

/** Accepting or claiming a run reads its cabinet's epoch anyway, so a walk can check a cache with no query. */
const seen = singleton("seen epochs", () => new Map<string, number>());

/** Only for an epoch that is committed. */
export function noteEpoch(cabinetId: string, epoch: number): void {
  if (epoch > seenEpoch(cabinetId)) seen.set(cabinetId, epoch);
}

/** No older than the start of any walk of this cabinet in this process. */
export function seenEpoch(cabinetId: string): number {
  return seen.get(cabinetId) ?? -1;
}
