import type { BrowserContext } from "@playwright/test";
import { signIn } from "@/tests/support/fixtures";
import { openBrowser, timeDragging, timeOpening } from "../browser";
import { percentile } from "../percentile";
import type { Row, Stage } from "../scenario";
import { LINE_LENGTH, pipelineOf } from "../scenarios/editor";
import { beside } from "./row";
import type { N8n } from "./server";
import { large } from "./workflows";

const SIZE = 300;

/** Opens it three times, and then drags its first node with the whole drawing in view. */
async function timeEditor(
  context: BrowserContext,
  path: string,
  nodes: string,
  first: string,
  seconds: number,
) {
  const page = await context.newPage();
  const openings: number[] = [];
  for (let round = 0; round < 3; round++) openings.push(await timeOpening(page, path, nodes, SIZE));
  // In both editors, this key fits the drawing to the window.
  await page.keyboard.press("1");
  await page.waitForTimeout(3000);
  const frames = await timeDragging(page.locator(first), seconds);
  await context.close();
  return { open: percentile(openings, 0.5), frame: percentile(frames, 0.95) };
}

export async function compareEditors(stage: Stage, n8n: N8n): Promise<Row[]> {
  console.error("Timing the editors…");
  const cabinet = await stage.portico.createCabinet();
  const pipeline = await cabinet.api.post("/pipelines", { name: "Large", document: pipelineOf(SIZE) });
  const atPortico = await openBrowser(stage, stage.portico.url);
  await signIn(atPortico, cabinet);
  const ours = await timeEditor(
    atPortico,
    `/pipelines/${pipeline.id}`,
    "[data-card]",
    "[data-card=start] [data-body]",
    stage.seconds,
  );

  const workflow = await n8n.create(large(SIZE, LINE_LENGTH));
  const atN8n = await openBrowser(stage, n8n.url);
  const [name = "", value = ""] = n8n.cookie.split("=");
  await atN8n.addCookies([{ name, value, url: n8n.url }]);
  const theirs = await timeEditor(
    atN8n,
    `/workflow/${workflow.id}`,
    ".vue-flow__node",
    ".vue-flow__node[data-id=start]",
    stage.seconds,
  );

  return [
    beside(`editor opens ${SIZE} nodes, ms`, ours.open, theirs.open),
    beside("dragging, slowest 5% of frames, ms", ours.frame, theirs.frame),
  ];
}
