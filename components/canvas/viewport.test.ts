import { expect, test } from "vitest";
import { edgePull, fitted, refitted, shows } from "./viewport";

const wide = { x: 0, y: 0, width: 1400, height: 800, scale: 1 };
const drawing = { x: 0, y: 0, width: 1200, height: 200 };

test("a narrower window zooms out to show it all, and a wider one zooms back no further than before", () => {
  const squeezed = refitted({ ...fitted(wide, drawing), width: 900 }, drawing, 0.8);
  expect(shows(squeezed, drawing)).toBe(true);
  expect(squeezed.scale).toBeLessThan(0.8);
  expect(refitted({ ...squeezed, width: 1400 }, drawing, 0.8).scale).toBe(0.8);
});

test("a window too narrow to read it all in leaves the view alone", () => {
  const narrow = { ...fitted(wide, drawing), width: 500 };
  expect(refitted(narrow, drawing, 1)).toBe(narrow);
});

test("only the window's edges pull, towards what lies beyond them, and no harder from far outside", () => {
  expect(edgePull(wide, { x: 700, y: 400 })).toEqual({ x: 0, y: 0 });
  expect(edgePull(wide, { x: 1390, y: 400 }).x).toBeLessThan(0);
  expect(edgePull(wide, { x: 700, y: 10 }).y).toBeGreaterThan(0);
  expect(edgePull(wide, { x: 9000, y: 400 })).toEqual(edgePull(wide, { x: 1400, y: 400 }));
});
