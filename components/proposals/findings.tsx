import { Text, UnstyledButton } from "@mantine/core";
import { IconCircleCheck, IconKey } from "@tabler/icons-react";
import { BehaviourDiff } from "@/components/behaviour/behaviour-diff";
import { titleOf } from "@/components/canvas/pipeline-drawing";
import rows from "@/components/editor/panels/panels.module.css";
import { ProblemRows } from "@/components/editor/panels/problem-rows";
import { useSession } from "@/components/editor/session";
import { isBlocking } from "@/server/graph/problem";
import classes from "./proposals.module.css";
import type { Proposal } from "./review";

type FindingsProps = { proposal: Proposal; onPick(node: string): void };

/** What Portico itself says of a proposal, as against what its author says. */
export function Findings({ proposal, onPick }: FindingsProps) {
  const { status, problems, cautions, base, document } = proposal;
  const { pipeline, contracts } = useSession();
  const nodes = [...document.nodes, ...base.nodes];
  const blocking = problems.filter(isBlocking).length;
  const toFix = blocking === 1 ? "One problem to fix" : `${blocking} problems to fix`;

  // An empty secret blocks publishing, and no replay.
  const canReplay =
    status === "open" &&
    problems.filter(isBlocking).every(({ code, field }) => code === "unconfigured" && field);

  function titleFor(id: string): string {
    const node = nodes.find((each) => each.id === id);
    return node ? titleOf(contracts, node) : id;
  }

  return (
    <>
      <section className={classes.finding} aria-label="Problems">
        {problems.length === 0 ? (
          <Text size="sm" className={classes.clear}>
            <IconCircleCheck size={16} aria-hidden />
            Validation finds no problems
          </Text>
        ) : (
          <>
            <h3>{blocking > 0 ? `${toFix} before publishing` : "Warnings"}</h3>
            <ProblemRows problems={problems} nodes={nodes} onPick={onPick} />
          </>
        )}
      </section>
      {cautions.length > 0 && (
        <section className={classes.finding} aria-label="Secrets">
          <h3>It touches nodes that use secrets</h3>
          {cautions.map(({ node, message }, index) => (
            <UnstyledButton key={index} className={rows.problem} onClick={() => onPick(node)}>
              <IconKey size={16} aria-hidden />
              <span>
                <b>{titleFor(node)}</b>
                {message}
              </span>
            </UnstyledButton>
          ))}
        </section>
      )}
      {canReplay && (
        <div className={classes.behaviour}>
          <BehaviourDiff pipelineId={pipeline.id} document={document} />
        </div>
      )}
    </>
  );
}
