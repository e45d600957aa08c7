import { useMemo, type Ref } from "react";
import { Canvas, type CanvasHandle } from "@/components/canvas/canvas";
import type { CanvasEditing, Connection } from "@/components/canvas/model";
import { useCabinet } from "@/components/shell/cabinet-context";
import { notifyError } from "@/components/ui/notify";
import { drawMirrors, drawRoutes } from "./drawing";
import { useMirrorsById, useRouteChanges, type RoutesMap } from "./use-map";
import { routeFault } from "./wording";

interface RoutesCanvasProps {
  map: RoutesMap;
  selected: string | undefined;
  onSelect(id: string | undefined): void;
  ref: Ref<CanvasHandle>;
}

export function RoutesCanvas({ map, selected, onSelect, ref }: RoutesCanvasProps) {
  const { cards, groups } = useMemo(() => drawMirrors(map), [map]);
  const edges = useMemo(() => drawRoutes(map, selected), [map, selected]);
  const mirrors = useMirrorsById(map);
  const { connect, disconnect } = useRouteChanges();

  function connectionFault(connection: Connection): string | undefined {
    const [from, to] = [mirrors.get(connection.from), mirrors.get(connection.to)];
    return from && to && routeFault(from, to);
  }

  const editing: CanvasEditing = {
    connectionFault,
    onConnect(connection) {
      const fault = connectionFault(connection);
      if (fault) notifyError(fault);
      else connect.mutate({ from: connection.from, to: connection.to });
    },
    onDisconnect: ({ id }) => disconnect.mutate({ id }),
  };

  return (
    <Canvas
      ref={ref}
      label="Routes canvas"
      tint="blue"
      cards={cards}
      edges={edges}
      groups={groups}
      selected={selected ? [selected] : []}
      onSelect={(ids) => onSelect(ids.at(-1))}
      editing={useCabinet().can("build") ? editing : undefined}
    />
  );
}
