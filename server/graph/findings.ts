import { z } from "zod";

const differences = ["new_failure", "route", "request", "answer", "failure_gone"] as const;
/** A model would have to be asked; or the run recorded no answer for a call that the change depends on. */
const doubts = ["prompt", "unrecorded"] as const;

const wayFields = {
  outcome: z.enum(["different", "undecided"]),
  kind: z.enum([...differences, ...doubts]),
  /** What such runs do, in the plural: "now take route `refund`". */
  phrase: z.string(),
  /** The node that it is about, and its title. */
  node: z.string(),
  at: z.string(),
};

/** A run that doesn't behave the same in a behaviour diff, or may not. */
export const findingSchema = z.object({
  id: z.string(),
  createdAt: z.string(),
  /** The start of its payload. */
  input: z.string(),
  ...wayFields,
  /** What changed in this run. */
  detail: z.string(),
});

export const groupSchema = z.object({ ...wayFields, runs: z.array(z.string()) });

export type Finding = z.infer<typeof findingSchema>;
export type FindingKind = Finding["kind"];
export type Group = z.infer<typeof groupSchema>;

export function outcomeOf(kind: FindingKind): Finding["outcome"] {
  return doubts.some((doubt) => doubt === kind) ? "undecided" : "different";
}

/** The runs that differ in the same way at the same node, gravest and largest first. */
export function groupFindings(findings: Finding[]): Group[] {
  const groups = new Map<string, Group>();
  for (const { id, outcome, kind, phrase, node, at } of findings) {
    const key = `${node} ${phrase}`;
    const group = groups.get(key) ?? { outcome, kind, phrase, node, at, runs: [] };
    group.runs.push(id);
    groups.set(key, group);
  }
  const rank = ({ kind }: Group) => wayFields.kind.options.indexOf(kind);
  return [...groups.values()].sort(
    (one, other) => rank(one) - rank(other) || other.runs.length - one.runs.length,
  );
}

/** "3 now fail", "1 now fails". Every phrase has a regular verb, first or after "now" or "no longer". */
export function counted(count: number, phrase: string): string {
  return `${count} ${count === 1 ? inSingular(phrase) : phrase}`;
}

export function inSingular(phrase: string): string {
  return phrase.replace(/^(now |no longer )?\w+/, "$&s");
}

export function describeSameness(same: number, findings: Finding[]): string {
  const total = same + findings.length;
  const all = total === 1 ? "The one recent run" : `All ${total}`;
  const behave = same === 1 || total === 1 ? "behaves" : "behave";
  if (same === total) return `${all} ${behave} the same`;
  if (same > 0) return `${same} of ${total} ${behave} the same`;

  const different = findings.filter(({ outcome }) => outcome === "different").length;
  if (different === total) return `${all} ${behave} differently`;
  if (different === 0) return `${all} ${total === 1 ? "is" : "are"} undecided`;
  return `None of ${total} is known to behave the same`;
}

/** "47 of 50 behave the same; 3 now take route `refund`." */
export function summarise(same: number, findings: Finding[]): string {
  const counts = new Map<string, number>();
  for (const { phrase, runs } of groupFindings(findings))
    counts.set(phrase, (counts.get(phrase) ?? 0) + runs.length);
  const ways = [...counts].map(([phrase, count]) => counted(count, phrase));
  return `${[describeSameness(same, findings), ...ways].join("; ")}.`;
}
