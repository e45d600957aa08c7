import { beforeAll, describe } from "vitest";
import { type Runs, runsOf } from "../support/runs";
import { attempts } from "./attempts";
import { control } from "./control";
import { flow } from "./flow";
import { portalAsks } from "./portals-asks";
import { portalMailboxes } from "./portals-mailboxes";
import { races } from "./races";
import { simulation } from "./simulation";
import { subPipelines } from "./sub-pipelines";
import type { Subject } from "./subject";
import { triggers } from "./triggers";
import { waits } from "./waits";

const parts = {
  flow,
  attempts,
  waits,
  subPipelines,
  portalAsks,
  portalMailboxes,
  control,
  triggers,
  simulation,
  races,
};

/** How runs behave. It has to pass on every engine. */
export function behaviourSuite(portico: () => Omit<Subject, "runs">): void {
  let runs: Runs;
  beforeAll(async () => void (runs = runsOf((await portico().createCabinet()).api)));

  const subject: Subject = {
    get url() {
      return portico().url;
    },
    get databaseUrl() {
      return portico().databaseUrl;
    },
    get runs() {
      return runs;
    },
    createCabinet: (owner) => portico().createCabinet(owner),
  };
  for (const [name, part] of Object.entries(parts)) {
    // A race holds locks that every other run would wait behind.
    describe(name, { concurrent: part !== races }, () => part(subject));
  }
}
