import { Badge, Button, Text, UnstyledButton } from "@mantine/core";
import { IconArrowRight } from "@tabler/icons-react";
import { useCabinet } from "@/components/shell/cabinet-context";
import { LinkButton } from "@/components/ui/link-button";
import { sends } from "@/server/graph/ports";
import classes from "./routes.module.css";
import { useMirrorsById, useRouteChanges, type Mirror, type RoutesMap } from "./use-map";
import { nameOf } from "./wording";

const MOST_ROWS = 20;

/** Beside the map while no mirror is selected: what there is to do. */
export function Overview({ map, onGoTo }: { map: RoutesMap; onGoTo(id: string): void }) {
  const mirrors = useMirrorsById(map);
  const { connect } = useRouteChanges();
  const canBuild = useCabinet().can("build");
  const pairs = map.suggested.slice(0, MOST_ROWS).flatMap((pair) => {
    const [from, to] = [mirrors.get(pair.from), mirrors.get(pair.to)];
    return from && to ? { from, to } : [];
  });
  const busy = map.mirrors
    .filter(({ waiting, failed }) => waiting + failed > 0)
    .toSorted((a, b) => b.failed - a.failed || b.waiting - a.waiting)
    .slice(0, MOST_ROWS);
  const otherEnd = map.mirrors.some(sends)
    ? "give Start a Portal receiver, add a Portal node that replies, and publish"
    : "add a Portal node that asks or sends, or give an agent a Portal tool";

  return (
    <aside className={classes.panel} aria-label="Overview">
      {canBuild && map.mirrors.length === 1 && (
        <section className={classes.section} aria-label="The other end">
          <h2>A route needs two ends</h2>
          <Text size="sm" c="dimmed">
            On another pipeline, {otherEnd}. Its mirror then appears here, ready to connect.
          </Text>
          <LinkButton href="/pipelines" variant="default">
            Open the pipelines
          </LinkButton>
        </section>
      )}
      {pairs.length > 0 && (
        <section className={classes.section} aria-label="Suggested routes">
          <h2>Suggested routes</h2>
          <Text size="xs" c="dimmed">
            These ports have the same name. Nothing passes between them until they have a route.
          </Text>
          <ul className={classes.rows}>
            {pairs.map(({ from, to }) => (
              <li key={`${from.id} ${to.id}`}>
                <UnstyledButton className={classes.name} onClick={() => onGoTo(from.id)}>
                  <b>{from.pipelineName}</b>
                  <small>
                    <IconArrowRight size={12} aria-label="to" /> {nameOf(to)}
                  </small>
                </UnstyledButton>
                {canBuild && (
                  <Button
                    size="xs"
                    variant="light"
                    color="blue"
                    aria-label={`Connect ${nameOf(from)} to ${nameOf(to)}`}
                    onClick={() => connect.mutate({ from: from.id, to: to.id })}
                  >
                    Connect
                  </Button>
                )}
              </li>
            ))}
          </ul>
        </section>
      )}
      <section className={classes.section} aria-label="Mailboxes">
        <h2>Mailboxes</h2>
        {busy.length === 0 && (
          <Text size="sm" c="dimmed">
            No message waits, and none has failed in the last 24 hours.
          </Text>
        )}
        <ul className={classes.rows}>
          {busy.map((mirror) => (
            <li key={mirror.id}>
              <MirrorName mirror={mirror} onClick={() => onGoTo(mirror.id)} />
              {mirror.failed > 0 && <Badge color="red">{mirror.failed.toLocaleString("en")} failed</Badge>}
              {mirror.waiting > 0 && (
                <Badge color="yellow">{mirror.waiting.toLocaleString("en")} waiting</Badge>
              )}
            </li>
          ))}
        </ul>
      </section>
      <section className={classes.section}>
        <Text size="xs" c="dimmed">
          Each card is the mirror of a port. Select one to follow its messages.
          {canBuild && " Drag from the dot on its right to another mirror to draw a route."}
        </Text>
      </section>
    </aside>
  );
}

export function MirrorName({ mirror, onClick }: { mirror: Mirror; onClick(): void }) {
  return (
    <UnstyledButton className={classes.name} onClick={onClick}>
      <b>{mirror.pipelineName}</b>
      <small>{mirror.port}</small>
    </UnstyledButton>
  );
}
