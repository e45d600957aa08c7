import { Text, UnstyledButton } from "@mantine/core";
import { IconAlertCircle, IconAlertTriangle } from "@tabler/icons-react";
import { titleOf } from "@/components/canvas/pipeline-drawing";
import { Prose } from "@/components/ui/prose";
import type { PipelineNode } from "@/server/graph/document";
import { isBlocking, type Problem } from "@/server/graph/problem";
import { useEditor, useSession } from "../session";
import classes from "./panels.module.css";

const MOST_SHOWN = 100;

interface ProblemRowsProps {
  problems: Problem[];
  /** The draft's, unless given. */
  nodes?: PipelineNode[];
  onPick(node: string, field?: string): void;
}

export function ProblemRows({ problems, onPick, ...given }: ProblemRowsProps) {
  const { contracts } = useSession();
  const nodes = useEditor((state) => given.nodes ?? state.document.nodes);
  return (
    <ul className={classes.problems}>
      {problems.slice(0, MOST_SHOWN).map((problem, index) => {
        const node = nodes.find(({ id }) => id === problem.node);
        const Icon = isBlocking(problem) ? IconAlertCircle : IconAlertTriangle;
        return (
          <li key={index}>
            <UnstyledButton
              className={classes.problem}
              data-severity={problem.severity}
              disabled={!node}
              onClick={() => node && onPick(node.id, problem.field)}
            >
              <Icon size={16} role="img" aria-label={problem.severity} />
              <span>
                <b>{node ? titleOf(contracts, node) : "Pipeline"}</b>
                <span>
                  <Prose text={problem.message} />
                </span>
                <span className={classes.fix}>
                  <Prose text={problem.fix} />
                </span>
              </span>
            </UnstyledButton>
          </li>
        );
      })}
      {problems.length > MOST_SHOWN && (
        <Text component="li" size="xs" c="dimmed" p="xs">
          {problems.length - MOST_SHOWN} more will show as these are fixed.
        </Text>
      )}
    </ul>
  );
}
