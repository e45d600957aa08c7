import { Text, UnstyledButton } from "@mantine/core";
import {
  IconAlertTriangle,
  IconArrowBackUp,
  IconArrowsSplit,
  IconChevronRight,
  IconCircleCheck,
  IconHelpCircle,
  IconSend,
  IconSparkles,
  type Icon,
} from "@tabler/icons-react";
import { useState } from "react";
import { Time } from "@/components/ui/time";
import { counted, type Finding, type FindingKind, type Group } from "@/server/graph/findings";
import classes from "./behaviour.module.css";
import { Phrase } from "./phrase";

export const looks: Record<FindingKind, { icon: Icon; color: string }> = {
  new_failure: { icon: IconAlertTriangle, color: "red" },
  route: { icon: IconArrowsSplit, color: "orange" },
  request: { icon: IconSend, color: "orange" },
  answer: { icon: IconArrowBackUp, color: "orange" },
  failure_gone: { icon: IconCircleCheck, color: "green" },
  prompt: { icon: IconSparkles, color: "gray" },
  unrecorded: { icon: IconHelpCircle, color: "gray" },
};

export function KindIcon({ kind }: { kind: FindingKind }) {
  const { icon: Shown, color } = looks[kind];
  return <Shown size={16} color={`var(--mantine-color-${color}-text)`} aria-hidden />;
}

interface FindingGroupProps {
  group: Group;
  findings: Finding[];
  opened: boolean;
  onOpenRun(id: string): void;
}

export function FindingGroup({ group, findings, opened, onOpenRun }: FindingGroupProps) {
  const [open, setOpen] = useState(opened);
  const words = counted(group.runs.length, group.phrase);
  const ids = new Set(group.runs);
  return (
    <details className={classes.group} open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <KindIcon kind={group.kind} />
        <Text component="span" size="sm" fw={500}>
          <Phrase text={words} />{" "}
          <Text component="span" inherit fw={400} c="dimmed">
            at {group.at}
          </Text>
        </Text>
        <IconChevronRight className={classes.chevron} size={14} aria-hidden />
      </summary>
      {open && (
        <ul className={classes.runs} aria-label={words.replaceAll("`", "")}>
          {findings
            .filter(({ id }) => ids.has(id))
            .map(({ id, input, createdAt, detail }) => (
              <li key={id} data-run={id}>
                <UnstyledButton className={classes.run} onClick={() => onOpenRun(id)}>
                  <Text component="span" size="xs" ff="monospace" truncate>
                    {input}
                  </Text>
                  <Text component="span" size="xs" c="dimmed" ta="right">
                    <Time value={createdAt} />
                  </Text>
                  <Text component="span" size="xs" c="dimmed" truncate title={detail}>
                    <Phrase text={detail} />
                  </Text>
                  <Text component="span" size="xs" c="var(--portico-accent)" ta="right">
                    Compare
                  </Text>
                </UnstyledButton>
              </li>
            ))}
        </ul>
      )}
    </details>
  );
}
