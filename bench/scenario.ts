import type { Portico } from "@/tests/support/portico";
import type { RestClient } from "@/tests/support/rest";

export interface Stage {
  portico: Portico;
  /** A PRO cabinet of this scenario's own. */
  api: RestClient;
  /** How long each measurement lasts. */
  seconds: number;
  /** Runs when the scenario ends, however it ends. */
  defer(cleanUp: () => Promise<unknown>): void;
}

/** Figures by their names, such as `{ "runs/s": 1200 }`. Rows with the same names are printed as one table. */
export interface Row {
  name: string;
  figures: Record<string, number>;
}

/** The default export of each file in scenarios/. The file's name is the one that `--only` takes. */
export type Scenario = (stage: Stage) => Promise<Row[]>;
