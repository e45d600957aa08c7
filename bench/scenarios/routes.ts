import { documentOf, draw, drawStart } from "@/tests/support/documents";
import { signIn } from "@/tests/support/fixtures";
import type { RestClient } from "@/tests/support/rest";
import { openBrowser, rateOf, timeDragging, timeOpening } from "../browser";
import { percentile } from "../percentile";
import type { Row, Stage } from "../scenario";

const ROUNDS = 5;
const PORTS = 5;

/** Teams of three bots and the helper that they share, each with five ports, and every route between them. */
async function furnish(api: RestClient, mirrors: number): Promise<void> {
  for (let index = 0; index < mirrors / PORTS; index++) {
    const action = index % 4 === 0 ? "receive" : "send";
    const portals = Array.from({ length: PORTS }, (_, n) =>
      draw(`portal${n}`, "portal", { action, port: `port ${Math.floor(index / 4)}.${n}`, text: "Hello" }),
    );
    await api.post("/pipelines", { name: `Canvas ${index}`, document: documentOf(drawStart(portals)) });
  }
  for (let pairs; (pairs = (await api.get("/routes")).suggested).length > 0;) {
    for (const pair of pairs) await api.post("/routes", pair);
  }
}

async function timeReading(api: RestClient, mirrors: number): Promise<number> {
  const began = performance.now();
  const { items } = await api.get("/routes");
  if (items.length !== mirrors * 0.75) throw new Error(`Routes has ${items.length} routes.`);
  return performance.now() - began;
}

/** Reading the map, opening Routes in Chromium, and panning it while depths are read again. */
export default async function routes(stage: Stage): Promise<Row[]> {
  const rows: Row[] = [];
  for (const size of [200, 2000]) {
    const cabinet = await stage.portico.createCabinet();
    await furnish(cabinet.api, size);
    const context = await openBrowser(stage, stage.portico.url);
    await signIn(context, cabinet);
    const page = await context.newPage();

    const [readings, openings]: [number[], number[]] = [[], []];
    for (let round = 0; round < ROUNDS; round++) readings.push(await timeReading(cabinet.api, size));
    for (let round = 0; round < ROUNDS; round++)
      openings.push(await timeOpening(page, "/routes", "[data-card]", size));
    const frames = await timeDragging(page.locator("[data-card] [data-title]").first(), stage.seconds / 2);
    await context.close();

    const figures = {
      "REST ms": percentile(readings, 0.5),
      "open ms": percentile(openings, 0.5),
      "pan frames/s": rateOf(frames),
      "p95 frame ms": percentile(frames, 0.95),
    };
    rows.push({ name: `Routes, ${size} mirrors`, figures });
  }
  return rows;
}
