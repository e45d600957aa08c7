import fc from "fast-check";
import { expect, test } from "vitest";
import { progressOf, subscribe } from "./progress";

function watch(runId: string) {
  const seen: string[] = [];
  const stop = subscribe(runId, ({ text, reset }) => seen.push(reset ? text : (seen.at(-1) ?? "") + text));
  return { seen, stop };
}

test("no part of a secret is shown, however the text is cut into pieces", () => {
  const text = "The key is sk-4f9a7c21, as you asked!";
  const shown = "The key is [secret], as you asked!";
  fc.assert(
    fc.property(fc.uniqueArray(fc.nat(text.length)), (cuts) => {
      const { seen, stop } = watch("run");
      const write = progressOf("run", "agent", ["sk-4f9a7c21"]);
      const ends = [...cuts.toSorted((a, b) => a - b), text.length];
      ends.forEach((end, index) => write(text.slice(ends[index - 1] ?? 0, end)));
      stop();
      expect(seen.filter((sofar) => !shown.startsWith(sofar))).toEqual([]);
      expect(seen.at(-1)).toBe(shown);
    }),
    { seed: 1 },
  );
});

test("a late watcher gets the text so far, a new attempt starts again, and other runs aren't heard", () => {
  const first = progressOf("late", "agent", []);
  first("One ");
  const { seen, stop } = watch("late");
  first("two");
  progressOf("other", "agent", [])("Not yours");
  progressOf("late", "agent", [])("Again");
  stop();
  first(" three");
  expect(seen).toEqual(["One two", "Again"]);
});
