import { DAY_MS } from "@/server/expressions/durations";
import { queryAt } from "@/tests/support/database-url";
import { startPortico } from "@/tests/support/portico";
import { measure } from "../load";
import { residentMiB } from "../memory";
import type { Row, Stage } from "../scenario";
import { startServer } from "../servers/start";
import { exchangeOf } from "../webhook";
import * as calls3 from "./calls3";
import * as chain50 from "./chain50";
import * as helper from "./helper";
import * as loop200 from "./loop200";
import * as route from "./route";

const PARTS = 10;

const measureTables = `select
  (select count(*) from runs)::float8 as "runs kept",
  (select extract(epoch from now() - min(created_at)) from runs)::float8 as "oldest, s",
  (pg_total_relation_size('runs') + pg_total_relation_size('journal') + pg_total_relation_size('waitpoints'))::float8
    / 2 ^ 20 as "tables MiB"`;

/** Five workloads at once for `--seconds`, on a server that keeps runs for a tenth of that time. */
export default async function soak({ seconds, defer }: Stage): Promise<Row[]> {
  const part = seconds / PARTS;
  const portico = await startPortico({
    PORTICO_EDITION: "open",
    PORTICO_HISTORY_DAYS: String((part * 1000) / DAY_MS),
  });
  defer(() => portico.stop());
  const stage = { portico, api: (await portico.createCabinet()).api, seconds, defer };
  const adder = await startServer(stage, "add-one");
  const workloads = await Promise.all([
    calls3.workload(stage, adder),
    ...[route, chain50, loop200, helper].map(({ workload }) => workload(stage)),
  ]);

  const rows: Row[] = [];
  for (let index = 1; index <= PARTS; index++) {
    const measured = await Promise.all(
      workloads.map((workload) =>
        measure({ ...workload, connections: 4, seconds: part, warmUp: 0, exchange: exchangeOf(workload) }),
      ),
    );
    const [tables] = await queryAt(portico.databaseUrl, measureTables);
    const figures = {
      "runs/s": measured.reduce((sum, { perSecond }) => sum + perSecond, 0),
      "p99 ms": Math.max(...measured.map(({ p99Ms }) => p99Ms)),
      MiB: residentMiB(portico),
      ...tables,
    };
    rows.push({ name: `after ${Math.round(index * part)} s`, figures });
  }
  return rows;
}
