import { z } from "zod";
import type { Contracts } from "@/server/graph/contract";
import type { PipelineDocument } from "@/server/graph/document";
import { destinationOf } from "@/server/graph/origin";
import { blocking, type Fault, type Problem } from "@/server/graph/problem";
import { receiversOf } from "@/server/graph/receivers";
import { sameValue } from "@/server/graph/same-value";
import { fieldsOf } from "@/server/graph/walk-fields";
import type { Lifted } from "@/server/secrets/lift";
import { secretUsesOf, slotOf, type SecretUse } from "./secret-uses";

/** Both documents are as they read, each with the secrets that it would have today. */
interface Sides {
  contracts: Contracts;
  draft: PipelineDocument;
  proposed: PipelineDocument;
}

export const cautionSchema = z.object({ node: z.string(), message: z.string() });
export type Caution = z.infer<typeof cautionSchema>;

const FOR_A_PERSON = "and say in the description what a person has to fill in after accepting.";

/** A proposal writes no secret field. */
export function secretWriteFaults({ writes, problems }: Lifted): Problem[] {
  const faults = writes.flatMap(({ action, place, field }) => {
    if (action !== "replace" && action !== "delete") return [];
    const fault =
      action === "replace"
        ? {
            message: `\`${field}\` is a secret, and a proposal can't set one.`,
            fix: `Leave it out, ${FOR_A_PERSON}`,
          }
        : {
            message: `\`${field}\` is a secret, and a proposal can't delete one.`,
            fix: "Leave it as it is.",
          };
    return [blocking("invalid_config", { node: place.nodeId, field, ...fault })];
  });
  return [...faults, ...problems.map((problem) => ({ ...problem, severity: "error" as const }))];
}

/** A proposal gives no secret to a party that the draft doesn't give it to, and takes none off its guard. */
export function secretUseFaults(sides: Sides): Problem[] {
  const before = secretUsesOf(sides.contracts, sides.draft);
  const after = secretUsesOf(sides.contracts, sides.proposed);
  const strayed = lacking(before, after).flatMap((use) => {
    const fault = redirectFault(sides, use) ?? unguardFault(sides, use);
    return fault ? [problemAt(use, fault)] : [];
  });
  const named = new Set(strayed.map(({ node, field }) => `${node} ${field}`));
  const fresh = lacking(after, before).map((use) => problemAt(use, newUseFault(use)));
  return [...strayed, ...fresh.filter(({ node, field }) => !named.has(`${node} ${field}`))];
}

/** What the rules allow, and a reviewer should still look at twice. */
export function cautionsOf({ contracts, draft, proposed }: Sides): Caution[] {
  const before = new Map(secretUsesOf(contracts, draft).map((use) => [use.slot, use]));
  const after = new Map(secretUsesOf(contracts, proposed).map((use) => [use.slot, use]));
  const nameOf = ({ credential, placed }: SecretUse) =>
    credential ? "a saved credential" : `its saved secret "${placed.field.label}"`;

  const changed = [...after.values()]
    .filter(({ slot, placed }) => !sameValue(before.get(slot)?.placed.group.values, placed.group.values))
    .map((use) => ({
      node: use.node.id,
      message: `This ${before.has(use.slot) ? "changes how it uses" : "makes it use"} ${nameOf(use)}.`,
    }));
  const dropped = [...before.values()]
    .filter(({ slot }) => !after.has(slot))
    .map((use) => ({ node: use.node.id, message: `It would no longer use ${nameOf(use)}.` }));
  return [...changed, ...dropped];
}

function lacking(uses: SecretUse[], others: SecretUse[]): SecretUse[] {
  const grants = new Set(others.map(({ grant }) => grant));
  return uses.filter(({ grant }) => !grants.has(grant));
}

function problemAt({ node, placed }: SecretUse, fault: Fault): Problem {
  return blocking("invalid_config", { node: node.id, field: placed.path, ...fault });
}

/** The field is still in use, and now points elsewhere. */
function redirectFault({ contracts, proposed }: Sides, use: SecretUse): Fault | undefined {
  const { field, path } = use.placed;
  const node = proposed.nodes.find(({ id }) => id === use.node.id);
  if (!node || field.kind !== "secret" || !field.boundTo) return undefined;
  const isInUse = fieldsOf(contracts, node).some((each) => each.applies && slotOf(node, each) === use.slot);
  if (!isInUse) return undefined;
  return {
    message: `\`${path}\` is saved for ${destinationOf(use.placed)}, and a proposal can't send it anywhere else.`,
    fix: `Keep \`${field.boundTo}\` pointing there, written out with no expression in the host. For another address, add a node with a new id, ${FOR_A_PERSON}`,
  };
}

/** The receiver, or a new one in its place, would take calls without the secret. */
function unguardFault({ draft, proposed }: Sides, { placed }: SecretUse): Fault | undefined {
  const { receiver } = placed.group;
  if (!receiver) return undefined;
  const known = new Set(receiversOf(draft).map(({ id }) => id));
  const takesItsPlace = receiversOf(proposed).some(
    ({ id, kind }) => id === receiver.id || (kind === receiver.contract.kind && !known.has(id)),
  );
  if (!takesItsPlace) return undefined;
  return {
    message: `The receiver "${receiver.id}" would lose its saved \`${placed.name}\`, and a proposal can't delete a secret.`,
    fix: "Keep the receiver's id and kind, and the id of Start.",
  };
}

function newUseFault({ credential, placed }: SecretUse): Fault {
  if (credential) {
    return {
      message: `\`${placed.path}\` sends a credential where this draft doesn't send it, and a proposal can't.`,
      fix: `Leave it out (if it is required, add the node with no config), ${FOR_A_PERSON}`,
    };
  }
  return {
    message: `\`${placed.path}\` would put to use a secret that was saved earlier, and a proposal can't.`,
    fix: `Add a node with a new id instead, ${FOR_A_PERSON}`,
  };
}
