import { documentOf, draw, drawStart } from "@/tests/support/documents";
import { residentMiB } from "../memory";
import { startRuns, untilRuns } from "../runs";
import type { Row, Stage } from "../scenario";

const RUNS = 10_000;

/** What 10,000 more waiting runs add to the process, once 10,000 have warmed its heap. */
export default async function waiting(stage: Stage): Promise<Row[]> {
  const { id, url } = await stage.api.publish(
    documentOf(drawStart(draw("day", "wait", { seconds: 86_400 }))),
  );
  const rows: Row[] = [];
  for (const total of [RUNS, 2 * RUNS, 3 * RUNS]) {
    await startRuns(url, RUNS, { pad: "x".repeat(2000) });
    await untilRuns(stage, id, "waiting", total);
    rows.push({
      name: `with ${total.toLocaleString("en")} runs waiting`,
      figures: { MiB: residentMiB(stage.portico) },
    });
  }
  return rows;
}
