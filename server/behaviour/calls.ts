import { stringifyJson } from "@/server/expressions/json";
import { sameValue } from "@/server/graph/same-value";
import type { Call } from "@/server/nodes/context";
import { describeChange, glimpse, type Parting } from "./parting";
import type { Replay, ReplayedCall, Replays } from "./replay";

interface Wording {
  changed: string;
  added: string;
  removed: string;
}

const requestWording: Wording = {
  changed: "now send another request",
  added: "now send a new request",
  removed: "no longer send a request",
};

/** By node type. */
const wordings: Record<string, Wording> = {
  channel: {
    changed: "now send another message",
    added: "now send a new message",
    removed: "no longer send a message",
  },
  wait: { changed: "now wait for another time", added: "now wait", removed: "no longer wait" },
  approval: {
    changed: "now ask another question",
    added: "now ask for approval",
    removed: "no longer ask for approval",
  },
};

/** The calls that differ in what they send out, and the model calls whose answers nobody has. */
export function callPartings({ before, after }: Replays): Parting[] {
  const partings: Parting[] = [];
  const added = unmatched(after, before);
  const removed = unmatched(before, after);

  for (const [address, { call, entry: step }] of after.calls) {
    const old = before.calls.get(address);
    if (call.aside || (old && sameValue(old.call.request, call.request))) continue;

    if (isOutward(call)) {
      const { changed, added: isNew } = wordingOf(after, step);
      if (old)
        partings.push({
          kind: "request",
          phrase: changed,
          step,
          detail: describeChange(old.call.request, call.request),
        });
      else if (added.has(address))
        partings.push({ kind: "request", phrase: isNew, step, detail: glimpse(call.request) });
    } else if (step.source === "placeholder" || old?.entry.source === "placeholder") {
      const detail = old ? "What the model is given has changed." : "The model is given something new.";
      partings.push({ kind: "prompt", phrase: "need a live model call", step, detail });
    }
  }
  for (const { call, entry: step } of removed.values())
    partings.push({
      kind: "request",
      phrase: wordingOf(before, step).removed,
      step,
      detail: glimpse(call.request),
    });
  return partings;
}

/** Others see it. What an agent asks its model, or looks up for it, matters only by what comes of it. */
function isOutward(call: Call<unknown>): boolean {
  if (call.aside || call.reach === "model") return false;
  const isPauseBeforeRetry = "kind" in call && call.kind === "timer";
  return call.reach !== "harmless" || !("perform" in call || isPauseBeforeRetry);
}

function wordingOf({ side }: Replay, { node }: Parting["step"]): Wording {
  return wordings[side.tree.node(node)?.type ?? ""] ?? requestWording;
}

/** The outward calls that the other side lacks. A node that was drawn again sends the same from another address. */
function unmatched(own: Replay, other: Replay): Map<string, ReplayedCall> {
  const onlyIn = (one: Replay, another: Replay) =>
    [...one.calls].filter(([address, { call }]) => !another.calls.has(address) && isOutward(call));

  const spare = new Map<string, number>();
  for (const [, { call }] of onlyIn(other, own)) {
    const request = stringifyJson(call.request);
    spare.set(request, (spare.get(request) ?? 0) + 1);
  }
  const lacking = onlyIn(own, other).filter(([, { call }]) => {
    const request = stringifyJson(call.request);
    const left = spare.get(request) ?? 0;
    spare.set(request, left - 1);
    return left <= 0;
  });
  return new Map(lacking);
}
