"use client";

import { Select, Text, Title } from "@mantine/core";
import { IconSearch } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { useRef, useState } from "react";
import { useTRPC } from "@/components/api/trpc";
import type { CanvasHandle } from "@/components/canvas/canvas";
import { useCabinet } from "@/components/shell/cabinet-context";
import { formatCount } from "@/server/graph/amounts";
import { Introduction } from "./introduction";
import { MirrorPanel } from "./mirror-panel";
import { Overview } from "./overview";
import { RoutesCanvas } from "./routes-canvas";
import classes from "./routes.module.css";
import { LIVE, type RoutesMap } from "./use-map";
import { nameOf } from "./wording";

export function RoutesPage({ loaded, firstSelected }: { loaded: RoutesMap; firstSelected?: string }) {
  const { pro } = useCabinet().cabinet.plan;
  const options = useTRPC().portals.map.queryOptions({}, { initialData: loaded, enabled: pro, ...LIVE });
  const { data: map, isRefetchError } = useQuery(options);
  const [selected, setSelected] = useState(firstSelected);
  const canvas = useRef<CanvasHandle>(null);
  const mirror = map.mirrors.find(({ id }) => id === selected);
  const hasMap = pro && map.mirrors.length > 0;

  function select(id: string | undefined) {
    setSelected(id);
    history.replaceState(null, "", id ? `/routes?mirror=${id}` : "/routes");
  }

  function goTo(id: string) {
    select(id);
    canvas.current?.goTo(id);
  }

  return (
    <div className={classes.page}>
      <header className={classes.header}>
        <Title order={1} fz={14}>
          Routes
        </Title>
        <Text size="sm" c={isRefetchError ? "red" : "dimmed"} flex={1} truncate role="status">
          {isRefetchError && "Portico can't be reached, so this may be out of date."}
          {!isRefetchError &&
            hasMap &&
            `${formatCount(map.mirrors.length, "mirror")} · ${formatCount(map.items.length, "route")}`}
        </Text>
        {hasMap && (
          <Select
            searchable
            w={280}
            limit={50}
            aria-label="Find a mirror"
            placeholder="Find a port or a pipeline"
            nothingFoundMessage="No mirror has that name."
            leftSection={<IconSearch size={15} />}
            data={map.mirrors.map((each) => ({ value: each.id, label: nameOf(each) }))}
            value={null}
            onChange={(id) => id && goTo(id)}
          />
        )}
      </header>
      {hasMap ? (
        <div className={classes.body}>
          <div className={classes.stage}>
            <RoutesCanvas ref={canvas} map={map} selected={mirror?.id} onSelect={select} />
          </div>
          {mirror ? (
            <MirrorPanel
              key={mirror.id}
              map={map}
              mirror={mirror}
              onGoTo={goTo}
              onClose={() => select(undefined)}
            />
          ) : (
            <Overview map={map} onGoTo={goTo} />
          )}
        </div>
      ) : (
        <Introduction map={map} />
      )}
    </div>
  );
}
