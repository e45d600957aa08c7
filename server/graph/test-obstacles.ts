import type { Contracts } from "./contract";
import { START_TYPE, type PipelineDocument } from "./document";
import { isBlocking, type Problem } from "./problem";
import { fieldsOf } from "./walk-fields";

/** What stops a test of the draft. A test has no sender and no customer, so it needs no receiver's secret. */
export function testObstacles(
  contracts: Contracts,
  document: PipelineDocument,
  problems: Problem[],
): Problem[] {
  const start = document.nodes.find(({ type }) => type === START_TYPE);
  const secrets = start ? fieldsOf(contracts, start).filter(({ field }) => field.kind === "secret") : [];
  const isReceiverSecret = ({ node, field }: Problem) =>
    node === start?.id && secrets.some(({ path }) => path === field);
  return problems.filter((problem) => isBlocking(problem) && !isReceiverSecret(problem));
}
