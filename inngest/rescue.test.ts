import { expect, test } from "vitest";
import { Rescue } from "./rescue";

const runs = Array.from({ length: 100 }, (_, index) => `run ${index}`);

function sentOver(seconds: number, queuedAt: (second: number, sent: string[]) => string[]): string[] {
  const rescue = new Rescue();
  const sent: string[] = [];
  for (let second = 0; second < seconds; second++)
    sent.push(...rescue.look(queuedAt(second, sent), second * 1000).keys);
  return sent;
}

test("a backlog that Inngest works off slowly gets next to no more events", () => {
  expect(new Set(sentOver(60, (second) => runs.slice(second * 2)))).toEqual(new Set(["run 99"]));
});

test("runs whose events were lost all get another, once", () => {
  const sent = sentOver(6, (_, events) => runs.filter((run) => !events.includes(run)));
  expect(sent.toSorted()).toEqual(runs.toSorted());
});

test("a lost run is found while others come and go", () => {
  expect(sentOver(5, (second) => ["lost", `passing ${second}`])).toEqual(["lost"]);
});
