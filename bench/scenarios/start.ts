import { call } from "@/tests/support/rest";
import { residentMiB } from "../memory";
import type { Row, Stage } from "../scenario";

/** From the start of the built server to its first healthy answer, with PostgreSQL's own start included. */
export default async function start({ portico }: Stage): Promise<Row[]> {
  await portico.process.signal("SIGTERM");
  const began = performance.now();
  await portico.restart();
  const { status } = await call("GET", `${portico.url}/api/health`);
  if (status !== 200) throw new Error(`The health check answered ${status}.`);

  return [
    { name: "start", figures: { seconds: (performance.now() - began) / 1000 } },
    { name: "idle", figures: { MiB: residentMiB(portico) } },
  ];
}
