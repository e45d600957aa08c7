import { Anchor, Badge, CloseButton, Group, Select, Text } from "@mantine/core";
import { IconPlus } from "@tabler/icons-react";
import Link from "next/link";
import { ContractTile } from "@/components/canvas/contract-tile";
import { useCabinet } from "@/components/shell/cabinet-context";
import { picksUp, sends } from "@/server/graph/ports";
import { MessageList } from "./message-list";
import { RouteList } from "./route-list";
import classes from "./routes.module.css";
import { useRouteChanges, type Mirror, type RoutesMap } from "./use-map";
import { iconOf, nameOf, routeFault } from "./wording";

interface MirrorPanelProps {
  map: RoutesMap;
  mirror: Mirror;
  onGoTo(id: string): void;
  onClose(): void;
}

export function MirrorPanel({ map, mirror, onGoTo, onClose }: MirrorPanelProps) {
  const readOnly = !useCabinet().can("build");
  return (
    <aside
      className={classes.panel}
      aria-label="Mirror"
      onKeyDown={({ key }) => key === "Escape" && onClose()}
    >
      <header className={classes.heading}>
        <ContractTile icon={iconOf(mirror)} color="blue" />
        <div className={classes.name}>
          <b>{mirror.port}</b>
          <small>
            {mirror.opens ? (
              <Anchor component={Link} href={`/pipelines/${mirror.pipeline}`} prefetch={false} inherit>
                {mirror.pipelineName}
              </Anchor>
            ) : (
              mirror.pipelineName
            )}
          </small>
        </div>
        <CloseButton aria-label="Close the mirror" onClick={onClose} />
      </header>
      <section className={classes.section}>
        <Group gap={6}>
          <Badge color="blue">{mirror.dataType === "prompt" ? "Prompt" : "Text"}</Badge>
          <Badge color="gray">{mirror.multiple ? "Queue" : "Single slot"}</Badge>
          {mirror.closed && <Badge color="gray">Closed canvas</Badge>}
          {mirror.state === "draft" && <Badge color="yellow">Not published</Badge>}
          {mirror.paused && <Badge color="orange">Paused</Badge>}
        </Group>
        <Text size="xs" c="dimmed">
          {describePickUp(mirror)}
        </Text>
      </section>
      <section className={classes.section}>
        <h2>Routes</h2>
        <RouteList map={map} mirror={mirror} readOnly={readOnly} onGoTo={onGoTo} />
        {!readOnly && mirror.opens && <NewRoute map={map} mirror={mirror} />}
      </section>
      <MessageList mirror={mirror} />
    </aside>
  );
}

function describePickUp(mirror: Mirror): string {
  const { actions, state, paused } = mirror;
  if (state === "removed") return "Its portal is gone. Add one with this port to pick up what still waits.";
  if (actions.includes("start")) {
    if (state === "draft") return "Messages wait until its canvas is published, and then each starts a run.";
    return paused ? "Messages wait until its canvas is resumed." : "Each message starts a run at once.";
  }
  if (picksUp(mirror)) return "Messages wait here until its canvas next runs.";
  return sends(mirror)
    ? "It sends along its routes. A late answer waits here until a portal receives at this port."
    : "Nothing picks messages up at this port yet.";
}

/** Draws a route without the pointer: out of a mirror that sends, and into any other. */
function NewRoute({ map, mirror }: { map: RoutesMap; mirror: Mirror }) {
  const { connect } = useRouteChanges();
  const leaves = sends(mirror);
  const pairWith = (id: string) => (leaves ? { from: mirror.id, to: id } : { from: id, to: mirror.id });
  const joined = new Set(map.items.map(({ from, to }) => `${from} ${to}`));
  const choices = map.mirrors.filter((other) => {
    const { from, to } = pairWith(other.id);
    return (
      (leaves ? picksUp(other) : sends(other)) && !routeFault(mirror, other) && !joined.has(`${from} ${to}`)
    );
  });
  const label = leaves ? "Add a route to" : "Add a route from";

  return (
    <Select
      searchable
      limit={50}
      aria-label={label}
      placeholder={`${label}…`}
      nothingFoundMessage={`No other ${mirror.dataType} port ${leaves ? "picks messages up" : "sends"}.`}
      leftSection={<IconPlus size={14} />}
      data={choices.map((other) => ({ value: other.id, label: nameOf(other) }))}
      value={null}
      onChange={(id) => id && connect.mutate(pairWith(id))}
    />
  );
}
