import { stringifyJson } from "@/server/expressions/json";
import type { Value } from "@/server/expressions/value";
import { changesAt } from "@/server/graph/diff";
import type { FindingKind } from "@/server/graph/findings";

const LONGEST_SHOWN = 80;

/** One way in which the two replays of a run are unlike. */
export interface Parting {
  kind: FindingKind;
  phrase: string;
  detail: string;
  /** The step that it shows in, which one of the two may lack. */
  step: { node: string; place?: string };
}

export function glimpse(value: Value | undefined): string {
  if (value === undefined) return "nothing";
  const text = stringifyJson(value);
  return text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN).toWellFormed()}…` : text;
}

/** "`body.total`: 100 → 120", for the first thing that differs. */
export function describeChange(before: Value | undefined, after: Value | undefined): string {
  const [first, ...others] = changesAt("", before, after);
  if (!first) return "";
  const path = first.field === "" ? "" : `\`${first.field.slice(1)}\`: `;
  const more = others.length > 0 ? `, and ${others.length} more` : "";
  return `${path}${glimpse(first.before)} → ${glimpse(first.after)}${more}`;
}
