/** Runs that took about as long, with the time that they took together. */
export interface Band {
  band: number;
  runs: number;
  ms: number;
}

/** The mean of the band in which this share of the runs is reached. Null with no runs. */
export function percentile(bands: Band[], share: number): number | null {
  const merged = new Map<number, Band>();
  for (const { band, runs, ms } of bands) {
    const known = merged.get(band) ?? { runs: 0, ms: 0 };
    merged.set(band, { band, runs: known.runs + runs, ms: known.ms + ms });
  }

  let remaining = share * bands.reduce((sum, { runs }) => sum + runs, 0);
  for (const { runs, ms } of [...merged.values()].sort((a, b) => a.band - b.band)) {
    remaining -= runs;
    if (runs > 0 && remaining <= 0) return Math.round(ms / runs);
  }
  return null;
}
