import { contracts } from "@/server/contracts";
import { MAX_NODES } from "@/server/graph/document";
import { validate } from "@/server/graph/validate";
import { documentOf, draw, drawSet, drawStart } from "@/tests/support/documents";
import type { Scenario } from "../scenario";

const ROUNDS = 21;

/** The longest chain, in which each node reads its parent's key and produces one of its own. */
const scenario: Scenario = async () => {
  let chain = draw("end", "respond");
  for (let index = MAX_NODES - 2; index > 0; index--) {
    const earlier = index === 1 ? "0" : `exchange.k${index - 1}`;
    chain = drawSet(`n${index}`, { [`k${index}`]: `{{ ${earlier} + input.body.step }}` }, chain);
  }
  const document = documentOf(drawStart(chain));

  const times = Array.from({ length: ROUNDS }, () => {
    const began = performance.now();
    const [problem] = validate(document, contracts(), { pro: true });
    if (problem) throw new Error(problem.message);
    return performance.now() - began;
  });
  const median = times.toSorted((a, b) => a - b)[(ROUNDS - 1) / 2];
  return [{ name: "validate 2,000 nodes", figures: { "first ms": times[0] ?? 0, "median ms": median ?? 0 } }];
};

export default scenario;
