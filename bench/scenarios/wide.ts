import pg from "pg";
import { percentile } from "../percentile";
import type { Row, Stage } from "../scenario";
import { interfacesOf, type Probe } from "../wide/probes";
import { table } from "../wide/table";

const ROUNDS = 5;

/** The median, after one call that warms up. A wrong answer ends the measurement. */
async function time({ name, ask, holds }: Probe): Promise<number> {
  const times: number[] = [];
  for (let round = 0; round <= ROUNDS; round++) {
    const began = performance.now();
    const { status, body, text } = await ask();
    times.push(performance.now() - began);
    if (status >= 300 || !holds(body)) throw new Error(`${name} answered ${status} ${text.slice(0, 300)}`);
  }
  return percentile(times.slice(1), 0.5);
}

/** Each feature through each interface, in a cabinet of the usual size and in one ten times that. */
export default async function wide(stage: Stage): Promise<Row[]> {
  const { portico } = stage;
  const database = new pg.Client(portico.databaseUrl);
  await database.connect();
  stage.defer(() => database.end());

  const rows: Row[] = [];
  for (const [unit, usual, furnish] of table) {
    const sizes = [usual, 10 * usual];
    const probes: Probe[][] = [];
    for (const size of sizes) {
      const cabinet = await portico.createCabinet();
      const via = await interfacesOf(portico.url, cabinet);
      probes.push((await furnish(size, { ...stage, api: cabinet.api, database, via })).flat());
    }
    // Autovacuum would have done it, had the cabinet grown at a natural pace.
    await database.query("vacuum analyze");

    const [few, many] = sizes.map((size) => `${size.toLocaleString("en")} ${unit}, ms`);
    const [small = [], large = []] = probes;
    for (const [index, probe] of small.entries()) {
      const [short, long] = [await time(probe), await time(large[index] ?? probe)];
      rows.push({ name: probe.name, figures: { [`${few}`]: short, [`${many}`]: long, ratio: long / short } });
    }
  }
  return rows;
}
