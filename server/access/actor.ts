import { Refusal } from "@/server/foundations/refusal";

export const memberRoles = ["owner", "admin", "builder", "viewer"] as const;
export type MemberRole = (typeof memberRoles)[number];

export const keyScopes = ["read", "propose", "full"] as const;
export type KeyScope = (typeof keyScopes)[number];

/** What a use case asks of its caller, from least to most. Each includes those before it. */
export const levels = ["read", "propose", "build", "administer", "own"] as const;
export type Level = (typeof levels)[number];

/** A verified caller, inside one cabinet. */
export interface Actor {
  cabinetId: string;
  /** The person, or the person who made the API key. */
  userId: string;
  /** How versions and the audit log name them. */
  name: string;
  role: MemberRole;
  /** Set when the call came with an API key, which can do no more than the person who made it. */
  key?: { id: string; scope: KeyScope };
  /** Set for support staff under a grant. They count as a viewer, and can call only what is marked for them. */
  support?: { realReplays: boolean; closedCanvases: boolean; expiresAt: Date };
}

const roleLevel: Record<MemberRole, Level> = {
  owner: "own",
  admin: "administer",
  builder: "build",
  viewer: "read",
};
const scopeLevel: Record<KeyScope, Level> = { read: "read", propose: "propose", full: "own" };

function reaches(held: Level, needed: Level): boolean {
  return levels.indexOf(held) >= levels.indexOf(needed);
}

export function roleAllows(role: MemberRole, needed: Level): boolean {
  return reaches(roleLevel[role], needed);
}

export function isAllowed(actor: Actor, needed: Level): boolean {
  return roleAllows(actor.role, needed) && scopeAllows(actor, needed);
}

function scopeAllows({ key }: Actor, needed: Level): boolean {
  return !key || reaches(scopeLevel[key.scope], needed);
}

export function authorize(actor: Actor, needed: Level): void {
  if (!roleAllows(actor.role, needed)) {
    throw new Refusal(
      "forbidden",
      `The member role "${actor.role}" can't do this. Ask an admin of this cabinet.`,
    );
  }
  if (!scopeAllows(actor, needed)) {
    throw new Refusal(
      "forbidden",
      `This API key has the scope "${actor.key?.scope}". Use a key with a wider scope.`,
    );
  }
}
