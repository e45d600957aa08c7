import { afterAll, beforeAll, describe } from "vitest";
import { behaviourSuite } from "../behaviour/suite";
import { type Fleet, startFleet } from "../support/fleet";
import { inngestProgram } from "../support/inngest";

describe.skipIf(!inngestProgram)("two processes on a real Inngest server", () => {
  let fleet: Fleet;
  beforeAll(async () => void (fleet = await startFleet("inngest")), 120_000);
  afterAll(() => fleet?.stop());

  behaviourSuite(() => fleet);
});
