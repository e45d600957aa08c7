import { Badge, ScrollArea } from "@mantine/core";
import { IconCheck, IconCircleCheck } from "@tabler/icons-react";
import { EmptyState } from "@/components/ui/empty-state";
import { isBlocking } from "@/server/graph/problem";
import { goTo } from "../actions";
import { useProblems, useSession } from "../session";
import { ProblemRows } from "./problem-rows";

export function ProblemsPanel() {
  const session = useSession();
  const problems = useProblems();
  if (problems.length === 0) {
    return (
      <EmptyState icon={<IconCircleCheck />} title="No problems">
        Every key, expression and link checks out. The draft can be published.
      </EmptyState>
    );
  }
  return (
    <ScrollArea p={6} scrollbars="y">
      <ProblemRows problems={problems} onPick={(node, field) => goTo(session, node, field)} />
    </ScrollArea>
  );
}

export function ProblemCount() {
  const problems = useProblems();
  if (problems.length === 0)
    return <IconCheck size={14} color="var(--mantine-color-teal-6)" role="img" aria-label="none" />;
  return (
    <Badge component="span" size="sm" px={6} color={problems.some(isBlocking) ? "red" : "yellow"}>
      {problems.length}
    </Badge>
  );
}
