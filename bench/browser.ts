import { chromium, type BrowserContext, type Locator, type Page } from "@playwright/test";
import { chromiumOptions } from "@/tests/support/chromium";
import { middleOf } from "@/tests/support/editor";
import type { Stage } from "./scenario";

export async function openBrowser({ defer }: Stage, baseURL: string): Promise<BrowserContext> {
  const { args = [], ...options } = chromiumOptions();
  // What a page asks of other hosts is no part of its time.
  const onlyLoopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1";
  const browser = await chromium.launch({ ...options, args: [...args, onlyLoopback] });
  defer(() => browser.close());
  return browser.newContext({ baseURL, viewport: { width: 1440, height: 900 } });
}

/** From the start of the navigation to the first frame after the last of `count` nodes is drawn. */
export async function timeOpening(
  page: Page,
  path: string,
  selector: string,
  count: number,
): Promise<number> {
  await page.goto(path, { waitUntil: "commit" });
  await page.waitForFunction(
    (all) => document.querySelectorAll(all.selector).length === all.count,
    { selector, count },
    { timeout: 120_000 },
  );
  return page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    return performance.now();
  });
}

/** The lengths of the frames while a node is dragged to and fro. Where nodes stay put, that pans the view. */
export async function timeDragging(node: Locator, seconds: number): Promise<number[]> {
  const page = node.page();
  const from = await middleOf(node);
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(from.x, from.y + 120, { steps: 8 });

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
  if ((await middleOf(node)).y < from.y + 30) throw new Error("The node didn't follow the pointer.");
  await page.keyboard.press("ControlOrMeta+z");
  return frames;
}

export function rateOf(frames: number[]): number {
  return (1000 * frames.length) / frames.reduce((sum, frame) => sum + frame);
}
