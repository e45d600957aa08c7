/** Actions that don't read well as "verbed subject". */
const sentences: Record<string, string> = {
  "cabinet.create": "created the cabinet",
  "cabinet.export": "exported the cabinet",
  "cabinet.join": "joined the cabinet",
  "cabinet.leave": "left the cabinet",
  "cabinet.rename": "renamed the cabinet to",
  "member.change_role": "changed the role of",
  "member.invite": "invited",
  "invitation.withdraw": "withdrew the invitation to",
  "approval.decide": "decided an approval in",
  "pipeline.ask_for_change": "asked a model to change",
  "pipeline.close": "closed the canvas",
  "pipeline.open": "opened the closed canvas",
  "pipeline.list": "viewed the list of pipelines",
  "pipeline.load_version": "loaded a version into the draft of",
  "pipeline.replace_url": "replaced a receiver's URL in",
  "pipeline.clear_history": "began to delete",
  "run.replay": "replayed a run of",
  "run.test": "ran a test of",
  "plan.change": "changed the plan",
  "run.list": "viewed the list of runs",
  "support_access.decline": "declined support access",
};

const words = (identifier: string) => identifier.replaceAll("_", " ").replace(/\bapi\b/, "API");

/** `pipeline.publish` reads "published pipeline". */
export function describeAction(action: string): string {
  const [subject = "", verb = ""] = action.split(".");
  const isPlainVerb = /^[a-z]+$/.test(verb);
  const general = isPlainVerb ? `${pastOf(verb)} ${words(subject)}` : `${words(subject)}: ${words(verb)}`;
  return sentences[action] ?? general;
}

const irregular: Record<string, string> = { set: "set", cancel: "cancelled", send: "sent", run: "ran" };

function pastOf(verb: string): string {
  return irregular[verb] ?? `${verb.replace(/([^aeiou])y$/, "$1i").replace(/e$/, "")}ed`;
}

/** `realReplays: false` reads "real replays: no". */
export function describeDetail(detail: Record<string, unknown>): string {
  const facts = Object.entries(detail).filter(([, value]) => value !== null && value !== undefined);
  return facts
    .map(([name, value]) => {
      const label = name.replaceAll(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
      if (typeof value === "boolean") return `${label}: ${value ? "yes" : "no"}`;
      return `${label}: ${value}`;
    })
    .join(" · ");
}
