import { z } from "zod";
import { dataTypes, picksUp, portSchema, type Port } from "./ports";

/** The mirror at the other end of a route. */
const farEndSchema = z.object({
  pipelineId: z.string(),
  pipeline: z.string(),
  port: z.string(),
  dataType: z.enum(dataTypes),
  /** Its published version sends or asks there. */
  sends: z.boolean(),
  /** A message starts a run of its published version. */
  wakes: z.boolean(),
  /** Its draft has a receiver there. */
  draftWakes: z.boolean(),
  /** The route's sender is closed to somebody who opens its recipient. */
  opensWider: z.boolean(),
});

export const KEEP_PROMPTS =
  "Close the recipient, and list there only members whom the sender lists; or remove the route on Routes.";

/** What a pipeline's validation and inspector know of one of its mirrors. */
export const ownMirrorSchema = z.object({
  id: z.string(),
  latest: portSchema,
  live: portSchema.nullable(),
  leadsTo: z.array(farEndSchema),
  comesFrom: z.array(farEndSchema),
});

export type FarEnd = z.infer<typeof farEndSchema>;
export type OwnMirror = z.infer<typeof ownMirrorSchema>;

/** The other published pipelines that send to a port at which the published version picks messages up. */
export function callersOf({ live, comesFrom }: OwnMirror, pipelineId: string | undefined): FarEnd[] {
  if (!live || !picksUp(live)) return [];
  return comesFrom.filter((end) => end.sends && end.pipelineId !== pipelineId);
}

type Likeness = (port: Port, mirror: OwnMirror) => boolean;

const sameName: Likeness = (port, { latest }) => port.name === latest.name;
const samePlace: Likeness = (port, { latest }) => port.places.some((place) => latest.places.includes(place));

function isInUse({ live, leadsTo, comesFrom }: OwnMirror): boolean {
  return live !== null || leadsTo.length > 0 || comesFrom.length > 0;
}

/**
 * A mirror in use is matched first. So when a port's portals are renamed one at a time, its routes follow the
 * last of them, and the mirror that the first one made gives way.
 */
const likenesses: Likeness[] = [
  (port, mirror) => isInUse(mirror) && sameName(port, mirror),
  (port, mirror) => isInUse(mirror) && samePlace(port, mirror),
  (port, { live }) => port.name === live?.name,
  sameName,
  samePlace,
];

/** The mirror that each port has, by the port's name. A new port has none. */
export function matchMirrors(ports: Port[], mirrors: OwnMirror[]): Map<string, OwnMirror> {
  const matched = new Map<string, OwnMirror>();
  const free = new Set(mirrors);
  for (const isLike of likenesses) {
    for (const port of ports) {
      if (matched.has(port.name)) continue;
      const mirror = mirrors.find((each) => free.has(each) && isLike(port, each));
      if (!mirror) continue;
      matched.set(port.name, mirror);
      free.delete(mirror);
    }
  }
  return matched;
}
