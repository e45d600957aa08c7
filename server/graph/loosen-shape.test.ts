import fc from "fast-check";
import { expect, test } from "vitest";
import { contracts } from "@/server/contracts";
import { parseJson } from "@/server/expressions/json";
import { inferShape } from "@/server/expressions/shape";
import { isObject, type Value } from "@/server/expressions/value";
import { compileShape } from "@/server/shapes/compile";
import { documentOf, drawSet, drawStart } from "@/tests/support/documents";
import { analyse } from "./key-flow";
import { countUnreadRequired, requireOnly, widenShape } from "./loosen-shape";
import { readOfBody } from "./read-paths";
import { validate } from "./validate";

const misfitOf = (shape: Value, payload: Value) =>
  compileShape(isObject(shape) ? shape : {})(payload, "body");

const issue = { title: "Broken", body: "Help", labels: [{ name: "bug" }], assignee: { login: "owner" } };
const shape = inferShape({ action: "opened", issue });
const reading = (declared: Value) =>
  documentOf(
    drawStart(
      drawSet("read", {
        text: { title: "Bug: {{ input.body['issue'].title }}" },
        names: "{{ input.body.issue.labels.map(label, label.name) }}",
      }),
      { shape: declared },
    ),
  );

test("a shape that requires only what is read takes other payloads, and still proves the pipeline", () => {
  const read = readOfBody(analyse(reading(shape), contracts()));
  const loose = requireOnly(shape, read);
  expect([countUnreadRequired(shape, read), countUnreadRequired(loose, read)]).toEqual([4, 0]);
  expect(validate(reading(loose), contracts(), { pro: false })).toEqual([]);

  expect(misfitOf(loose, { issue: { ...issue, body: null, assignee: null } })).toBeUndefined();
  expect(misfitOf(loose, { issue: { ...issue, labels: [{}] } })).toContain("labels[0].name is missing");
  expect(misfitOf(loose, { issue: { labels: [] } })).toContain("title is missing");
});

test("widening eases only what the new sample needs", () => {
  const wide = widenShape(shape, { issue: { ...issue, body: null } });
  expect(misfitOf(wide, { issue })).toBeUndefined();
  expect(misfitOf(wide, { issue: { ...issue, title: null } })).toContain("title");
  expect(misfitOf(wide, {})).toContain("issue is missing");
});

test("a widened shape takes the new sample, and the one that it was inferred from", () => {
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(null, 1, 1.5, "text", true),
      fc.array(tie("value"), { maxLength: 2 }),
      fc.dictionary(fc.constantFrom("a", "b"), tie("value")),
    ),
  }));
  const sample = value.map((each) => parseJson(JSON.stringify(each)));
  const property = fc.property(sample, sample, (first, second) => {
    const wide = widenShape(inferShape(first), second);
    expect([misfitOf(wide, first), misfitOf(wide, second)]).toEqual([undefined, undefined]);
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
});
