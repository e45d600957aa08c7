import { chromium, type Page } from "@playwright/test";
import type { PipelineDocument } from "@/server/graph/document";
import { chromiumOptions } from "@/tests/support/chromium";
import { documentOf, draw, drawSet, drawStart, type Drawn } from "@/tests/support/documents";
import { EditorPage, middleOf } from "@/tests/support/editor";
import { signIn } from "@/tests/support/fixtures";
import type { Row, Stage } from "../scenario";

const LINE_LENGTH = 15;
const ROUNDS = 5;

/** Start, and a router with a line of Set nodes at each route; each reads the one before it. */
function pipelineOf(size: number): PipelineDocument {
  const lines: Record<string, Drawn> = {};
  for (let index = size - 3; index >= 0; index--) {
    const route = `route${Math.floor(index / LINE_LENGTH)}`;
    const source = index % LINE_LENGTH === 0 ? "input.body.n" : `exchange.n${index - 1}`;
    lines[route] = drawSet(`n${index}`, { [`n${index}`]: `{{ ${source} + 1 }}` }, lines[route]);
  }
  const routes = Object.keys(lines).map((name) => ({ name, when: `input.body.kind == '${name}'` }));
  return documentOf(drawStart(draw("router", "router", { routes }, lines)));
}

function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length * share)] ?? NaN;
}

/** From the start of the navigation to the first frame after every card is on the canvas. */
async function timeOpening(page: Page, id: string, size: number): Promise<number> {
  await page.goto(`/pipelines/${id}`, { waitUntil: "commit" });
  await page.waitForFunction((count) => document.querySelectorAll("[data-card]").length === count, size);
  return page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    return performance.now();
  });
}

/** The lengths of the frames while Start is dragged to and fro. */
async function timeDragging(editor: EditorPage, seconds: number): Promise<number[]> {
  const { page } = editor;
  const card = editor.canvas.locator("[data-card=start] [data-body]");
  const from = await middleOf(card);
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();

  let done = false;
  const frames = page.evaluate(async (duration) => {
    const times = [await new Promise(requestAnimationFrame)];
    const end = performance.now() + duration;
    while (performance.now() < end) times.push(await new Promise(requestAnimationFrame));
    return times.slice(1).map((time, index) => time - (times[index] ?? time));
  }, seconds * 1000);
  void frames.finally(() => (done = true));
  for (let step = 0; !done; step++) {
    await page.mouse.move(from.x + 60 * Math.sin(step / 4), from.y + 120 + 60 * Math.cos(step / 4));
  }
  await page.mouse.up();
  if ((await middleOf(card)).y < from.y + 30) throw new Error("The node didn't follow the pointer.");
  return frames;
}

function rateOf(frames: number[]): number {
  return (1000 * frames.length) / frames.reduce((sum, frame) => sum + frame);
}

/** Opening a large pipeline in Chromium, and dragging a node: as it opens, then with all of it in view. */
export default async function editor({ portico, seconds, defer }: Stage): Promise<Row[]> {
  const cabinet = await portico.createCabinet();
  const browser = await chromium.launch(chromiumOptions());
  defer(() => browser.close());
  const context = await browser.newContext({ baseURL: portico.url, viewport: { width: 1440, height: 900 } });
  await signIn(context, cabinet);
  const page = new EditorPage(await context.newPage());

  const rows: Row[] = [];
  for (const size of [300, 2000]) {
    const document = pipelineOf(size);
    const { id } = await cabinet.api.post("/pipelines", { name: `${size} nodes`, document });
    const openings: number[] = [];
    for (let round = 0; round < ROUNDS; round++) openings.push(await timeOpening(page.page, id, size));

    const near = await timeDragging(page, seconds / 2);
    await page.press("1");
    const fitted = await timeDragging(page, seconds / 2);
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
