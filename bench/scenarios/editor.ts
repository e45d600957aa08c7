import type { PipelineDocument } from "@/server/graph/document";
import { documentOf, draw, drawSet, drawStart, type Drawn } from "@/tests/support/documents";
import { EditorPage } from "@/tests/support/editor";
import { signIn } from "@/tests/support/fixtures";
import { openBrowser, rateOf, timeDragging, timeOpening } from "../browser";
import { percentile } from "../percentile";
import type { Row, Stage } from "../scenario";

export const LINE_LENGTH = 15;
const ROUNDS = 5;

/** Start, and a router with a line of Set nodes at each route; each reads the one before it. */
export function pipelineOf(size: number): PipelineDocument {
  const lines: Record<string, Drawn> = {};
  for (let index = size - 3; index >= 0; index--) {
    const route = `route${Math.floor(index / LINE_LENGTH)}`;
    const source = index % LINE_LENGTH === 0 ? "input.body.n" : `exchange.n${index - 1}`;
    lines[route] = drawSet(`n${index}`, { [`n${index}`]: `{{ ${source} + 1 }}` }, lines[route]);
  }
  const routes = Object.keys(lines).map((name) => ({ name, when: `input.body.kind == '${name}'` }));
  return documentOf(drawStart(draw("router", "router", { routes }, lines)));
}

/** Opening a large pipeline in Chromium, and dragging a node: as it opens, then with all of it in view. */
export default async function editor(stage: Stage): Promise<Row[]> {
  const { portico, seconds } = stage;
  const cabinet = await portico.createCabinet();
  const context = await openBrowser(stage, portico.url);
  await signIn(context, cabinet);
  const page = new EditorPage(await context.newPage());
  const start = page.canvas.locator("[data-card=start] [data-body]");

  const rows: Row[] = [];
  for (const size of [300, 2000]) {
    const document = pipelineOf(size);
    const { id } = await cabinet.api.post("/pipelines", { name: `${size} nodes`, document });
    const openings: number[] = [];
    for (let round = 0; round < ROUNDS; round++)
      openings.push(await timeOpening(page.page, `/pipelines/${id}`, "[data-card]", size));

    const near = await timeDragging(start, seconds / 2);
    await page.press("1");
    const fitted = await timeDragging(start, seconds / 2);
    await page.saved();
    const figures = {
      "open ms": percentile(openings, 0.5),
      "drag frames/s": rateOf(near),
      "all in view": rateOf(fitted),
      "p95 frame ms": percentile([...near, ...fitted], 0.95),
    };
    rows.push({ name: `editor, ${size} nodes`, figures });
  }
  return rows;
}
