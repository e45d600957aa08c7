import { describe, expect, it } from "vitest";
import { sampleContracts as contracts } from "@/tests/support/sample-contracts";
import type { Value, ValueObject } from "@/server/expressions/value";
import { documentOf, draw, drawStart, type Drawn } from "@/tests/support/documents";
import type { PipelineDocument } from "../document";
import { surfaceOf } from "../surface";
import { validate } from "../validate";

const shapeOf = (total: ValueObject) => ({ type: "object", properties: { total }, required: ["total"] });
const [counted, written] = [shapeOf({ type: "number" }), shapeOf({ type: "string" })];

const calling = (pipeline: string, payload: Value = {}) => draw("call", "subpipeline", { pipeline, payload });
const caller = (payload: Value) => documentOf(drawStart(calling("callee", payload)));
function callee(shape?: ValueObject, next: Drawn[] = []): PipelineDocument {
  const receivers: Value = [{ id: "in", kind: "subpipeline", config: shape ? { shape } : {} }];
  return documentOf(draw("start", "start", { receivers }, { next }));
}
const plain = documentOf(drawStart([]));

/** Validates the draft of one pipeline, in a cabinet where these are published. */
function check(
  pipelineId: string,
  draft: PipelineDocument,
  published: Record<string, PipelineDocument | null>,
) {
  const pipeline = Object.entries(published).map(([id, document]) => ({
    id,
    name: id,
    published: document ? surfaceOf(document, contracts) : undefined,
  }));
  return validate(draft, contracts, { pipelineId, pro: true, pipeline }).map(
    ({ severity, code, field, message }) => `${severity} ${code} ${field}: ${message}`,
  );
}

describe("a call", () => {
  const send = (payload: Value, target: PipelineDocument | null) =>
    check("caller", caller(payload), { callee: target });

  it("needs a pipeline that is published with the receiver", () => {
    expect(check("caller", caller({}), {})[0]).toMatch(
      /^error missing_reference pipeline: No pipeline of this/,
    );
    expect(send({}, null)).toEqual([`error missing_reference pipeline: "callee" isn't published.`]);
    expect(send({}, plain)[0]).toMatch(/^error missing_reference pipeline: "callee" is published with no/);
    expect(send({}, callee())).toEqual([]);
  });

  it("is refused a payload that can't fit", () => {
    expect(send({}, callee(counted))[0]).toMatch(/^error type_mismatch payload: .*payload.total is missing/);
    expect(send({ total: "5" }, callee(counted))[0]).toMatch(/payload.total is .*, and must be a number/);
    expect(send([], callee(counted))[0]).toMatch(/payload is a list/);
  });

  it("may send one that might", () => {
    expect(send({ total: 5, extra: true }, callee(counted))).toEqual([]);
    expect(send("{{ input.body }}", callee(counted))).toEqual([]);
    expect(send({ total: "{{ input.time }}" }, callee(shapeOf({ enum: ["a", "b"] })))).toEqual([]);
  });

  it("can't be to its own pipeline, and warns if it may come back", () => {
    const draft = callee(undefined, [calling("other")]);
    expect(check("other", draft, { other: callee() })).toEqual([
      "error cycle pipeline: This pipeline calls itself.",
    ]);
    const back = callee(undefined, [calling("own")]);
    expect(check("own", draft, { own: callee(), other: back })).toEqual([
      expect.stringMatching(/^warning cycle/),
    ]);
  });
});

describe("a pipeline that a published one calls", () => {
  const change = (draft: PipelineDocument, payload: Value) =>
    check("callee", draft, { callee: callee(counted), caller: caller(payload) });

  it("keeps its receiver", () => {
    expect(change(plain, { total: 1 })).toEqual([
      expect.stringMatching(/^error breaks_caller receivers: "caller"/),
    ]);
  });

  it("can't retype it, even where the caller's payload is unknown", () => {
    for (const payload of [{ total: 1 }, { total: "{{ input.body.n }}" }, "{{ input.body }}"]) {
      expect(change(callee(written), payload)).toEqual([
        expect.stringMatching(/^error breaks_caller receivers.0.config.shape: .*payload.total is a number/),
      ]);
    }
  });

  it("may widen it", () => {
    expect(change(callee(), { total: 1 })).toEqual([]);
    expect(change(callee(shapeOf({ type: ["number", "string"] })), "{{ input.body }}")).toEqual([]);
  });

  it("is free once the call can't run", () => {
    const loose = documentOf(drawStart([]), calling("callee"));
    expect(check("callee", plain, { callee: callee(), caller: loose, draft: null })).toEqual([]);
  });
});
