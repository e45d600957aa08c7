/**
 * A bound on searches that each go through the whole document, such as for the key that was meant. A
 * document with thousands of faults gets plainer advice for the later ones, and is checked as fast as any.
 */
export class Allowance {
  private steps = 50_000;

  /** Runs the search unless too much has been searched already. */
  search<Found>(search: () => Found[]): Found[] | undefined {
    if (this.steps <= 0) return undefined;
    const found = search();
    this.steps -= found.length;
    return found;
  }
}
