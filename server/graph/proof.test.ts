import fc from "fast-check";
import { expect, it } from "vitest";
import { contracts } from "@/server/contracts";
import { valueFits } from "@/server/expressions/type-rules";
import type { ValueObject } from "@/server/expressions/value";
import { walkInMemory } from "@/server/runtime/walk/in-memory";
import { compileProgram } from "@/server/runtime/walk/program";
import { blockersOf, payloads, pipelines } from "@/tests/support/generated-pipelines";
import type { PipelineDocument } from "./document";
import { analyse, type Analysis } from "./key-flow";

const PIPELINES = 400;

function run(document: PipelineDocument, body: ValueObject) {
  return walkInMemory({
    program: compileProgram(document),
    run: {
      id: "run",
      cabinetId: "cabinet",
      pipelineId: "pipeline",
      versionId: "version",
      mode: "simulation",
      trigger: "test",
      receiver: { id: "hook", kind: "webhook" },
      input: { body },
      createdAt: 0,
      options: {},
    },
    openWorld() {
      throw new Error("These pipelines make no calls.");
    },
  });
}

/** Every type follows from the payload's shape, except where a loop's state was given up on. */
function knowsEveryType({ flows, keysAt }: Analysis): boolean {
  return [...flows.values()].every(({ node, fields, produced }) =>
    produced.every(({ key }) =>
      fields.every(
        ({ path }) => !JSON.stringify(keysAt(node.id, path).get(key)?.type ?? "").includes('"any"'),
      ),
    ),
  );
}

it("a pipeline that validates never fails on a missing key or a known type", async () => {
  const seen = { valid: 0, succeeded: 0, joinedReads: 0 };

  const property = fc.asyncProperty(
    pipelines(),
    fc.array(payloads, { minLength: 4, maxLength: 4 }),
    async (document, bodies) => {
      if (blockersOf(document).length > 0) return;
      seen.valid++;
      const analysis = analyse(document, contracts());
      const allowed = knowsEveryType(analysis)
        ? ["loop_limit"]
        : ["loop_limit", "type_mismatch", "missing_key"];

      for (const body of bodies) {
        const { error, entries } = await run(document, body);
        if (error) expect(allowed, error.message).toContain(error.code);
        else seen.succeeded++;

        for (const entry of entries) {
          if (!("produced" in entry)) continue;
          if (readsAtDone(analysis, entry.node)) seen.joinedReads++;
          for (const [key, value] of Object.entries(entry.produced ?? {})) {
            const promised = analysis.producedBy(entry.node).findLast((each) => each.key === key);
            expect(promised && valueFits(value, promised.type), `${key} of ${entry.node}`).toBe(true);
          }
        }
      }
    },
  );
  await fc.assert(property, { seed: 1, numRuns: PIPELINES, endOnFailure: true });

  expect(seen.valid).toBeGreaterThan(PIPELINES / 2);
  expect(seen.succeeded).toBeGreaterThan(PIPELINES);
  expect(seen.joinedReads).toBeGreaterThan(PIPELINES / 10);
});

/** It reads a key just where branches meet, which is where the flow is hardest to get right. */
function readsAtDone({ tree }: Analysis, id: string): boolean {
  return (
    tree.parentLink(id)?.output === "done" && /{{[^}]*exchange\./.test(JSON.stringify(tree.node(id)?.config))
  );
}
