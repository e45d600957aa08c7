import type { Card, CardNotice, Edge, Group } from "@/components/canvas/model";
import { formatCount } from "@/server/graph/amounts";
import { picksUp, sends } from "@/server/graph/ports";
import { layOutStacks } from "./layout";
import type { Mirror, RoutesMap } from "./use-map";
import { captionOf, iconOf } from "./wording";

const OUTPUT = "route";

export function drawMirrors({ mirrors, items, suggested }: RoutesMap): { cards: Card[]; groups: Group[] } {
  const groups = groupsOf(mirrors);
  // A suggested pair is laid out as if drawn, so that accepting it moves nothing.
  const positions = layOutStacks(groups, [...items, ...suggested]);
  const routed = new Set(items.map(({ from }) => from));
  const cards = mirrors.map((mirror): Card => ({
    id: mirror.id,
    position: positions.get(mirror.id) ?? { x: 0, y: 0 },
    title: mirror.port,
    caption: captionOf(mirror),
    icon: iconOf(mirror),
    color: mirror.state === "removed" ? "gray" : "blue",
    hasInput: true,
    outputs: [{ name: OUTPUT, style: "portal", vacancy: routed.has(mirror.id) ? undefined : "open" }],
    notice: noticeOf(mirror, routed.has(mirror.id)),
    mark: mirror.waiting > 0 ? { state: "waiting", badge: mirror.waiting.toLocaleString("en") } : undefined,
  }));
  return { cards, groups };
}

/** The routes of the selected mirror stand out. */
export function drawRoutes({ items, suggested }: RoutesMap, selected: string | undefined): Edge[] {
  const drawn = items.map((route): Edge => ({
    ...route,
    output: OUTPUT,
    style: "portal",
    mark: route.from === selected || route.to === selected ? "chosen" : undefined,
  }));
  const offered = suggested.map((pair): Edge => ({
    ...pair,
    id: `${pair.from} ${pair.to}`,
    output: OUTPUT,
    style: "portal",
    mark: "suggested",
  }));
  return [...drawn, ...offered];
}

/** Canvases that only pick up come last, so that an unrouted sender starts out to their left. */
function groupsOf(mirrors: Mirror[]): Group[] {
  const groups = new Map<string, Group>();
  const rank = (mirror: Mirror) => Number(picksUp(mirror)) - Number(sends(mirror));
  for (const mirror of mirrors.toSorted((a, b) => rank(a) - rank(b))) {
    const { pipeline: id, pipelineName: title } = mirror;
    const group = groups.get(id) ?? { id, title, tags: tagsOf(mirror), cards: [] };
    group.cards.push(mirror.id);
    groups.set(id, group);
  }
  return [...groups.values()];
}

function tagsOf({ closed, paused }: Mirror): string[] {
  return [closed && "Closed", paused && "Paused"].filter((tag) => tag !== false);
}

function noticeOf(mirror: Mirror, isRouted: boolean): CardNotice | undefined {
  if (mirror.failed > 0) {
    const detail = `The runs of ${formatCount(mirror.failed, "message")} failed in the last 24 hours.`;
    return { severity: "error", label: `${mirror.failed.toLocaleString("en")} failed`, detail };
  }
  if (mirror.state === "removed")
    return {
      severity: "warning",
      label: "Removed",
      detail: "Its portal is gone, and messages still wait here.",
    };
  if (sends(mirror) && !isRouted)
    return { severity: "warning", label: "No route", detail: "Drag from its dot to another mirror." };
  if (mirror.state === "draft")
    return { severity: "setup", label: "Draft", detail: "Its canvas isn't published with this port yet." };
  return undefined;
}
