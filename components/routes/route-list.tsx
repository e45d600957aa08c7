import { ActionIcon, Button, Tooltip } from "@mantine/core";
import { IconArrowBarToRight, IconArrowRight, IconX } from "@tabler/icons-react";
import { MirrorName } from "./overview";
import classes from "./routes.module.css";
import { useMirrorsById, useRouteChanges, type Mirror, type Pair, type RoutesMap } from "./use-map";
import { nameOf } from "./wording";

interface RouteListProps {
  map: RoutesMap;
  mirror: Mirror;
  readOnly: boolean;
  onGoTo(id: string): void;
}

/** Where one mirror leads and what leads to it, then the routes that are suggested for it. */
export function RouteList({ map, mirror, readOnly, onGoTo }: RouteListProps) {
  const mirrors = useMirrorsById(map);
  const { connect, disconnect } = useRouteChanges();
  const all: (Pair & { id?: string })[] = [...map.items.toReversed(), ...(readOnly ? [] : map.suggested)];

  return (
    <ul className={classes.rows} aria-label="Routes">
      {all.map(({ id, from, to }) => {
        const leaves = from === mirror.id;
        const far = leaves || to === mirror.id ? mirrors.get(leaves ? to : from) : undefined;
        if (!far) return null;
        const Arrow = leaves ? IconArrowRight : IconArrowBarToRight;
        const relation = `${leaves ? "to" : "from"} ${nameOf(far)}`;
        return (
          <li key={`${from} ${to}`} data-suggested={id ? undefined : true}>
            <span className={classes.direction}>
              <Arrow size={14} aria-hidden />
              {leaves ? "To" : "From"}
            </span>
            <MirrorName mirror={far} onClick={() => onGoTo(far.id)} />
            {!id && (
              <Button
                size="xs"
                variant="light"
                color="blue"
                aria-label={`Connect ${relation}`}
                onClick={() => connect.mutate({ from, to })}
              >
                Connect
              </Button>
            )}
            {id && !readOnly && (
              <Tooltip label="Remove this route">
                <ActionIcon
                  aria-label={`Remove the route ${relation}`}
                  onClick={() => disconnect.mutate({ id })}
                >
                  <IconX size={14} />
                </ActionIcon>
              </Tooltip>
            )}
          </li>
        );
      })}
    </ul>
  );
}
