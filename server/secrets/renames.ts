import type { SecretWrite } from "./lift";
import { keyAcrossItems, placeKey } from "./place";

/** What a renamed item has in common with its former self, from the surest sign to the weakest. */
const signs: ((write: SecretWrite) => string)[] = [
  (write) => write.likeness(),
  (write) => write.field,
  () => "",
];

/**
 * Pairs secret fields that have gone from the draft with those that read as saved where nothing is filed: the same
 * field and destination, in another item of the same list. A pair is made only where it is the one possible.
 */
export function findRenames(gone: SecretWrite[], come: SecretWrite[]): [SecretWrite, SecretWrite][] {
  const pairs: [SecretWrite, SecretWrite][] = [];
  for (const sign of signs) {
    const paired = new Set(pairs.flat());
    const unpaired = (writes: SecretWrite[]) => writes.filter((write) => !paired.has(write));
    const former = soleBearers(unpaired(gone), sign);
    for (const [key, write] of soleBearers(unpaired(come), sign)) {
      const was = former.get(key);
      if (was && write) pairs.push([was, write]);
    }
  }
  return pairs;
}

/** A sign that several bear leads to none of them. */
function soleBearers(writes: SecretWrite[], sign: (write: SecretWrite) => string) {
  const bearers = new Map<string, SecretWrite | undefined>();
  for (const write of writes) {
    const across = keyAcrossItems(placeKey(write.place));
    if (across === undefined) continue;
    const key = across + sign(write);
    bearers.set(key, bearers.has(key) ? undefined : write);
  }
  return bearers;
}
