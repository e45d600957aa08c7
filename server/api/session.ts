import type { Actor } from "@/server/access/actor";
import { actorIn, defaultActor } from "@/server/access/enter";
import type { Person } from "@/server/access/person";
import { personOfCookie } from "@/server/accounts/sessions";
import { Refusal } from "@/server/foundations/refusal";

export async function requirePerson(headers: Headers): Promise<Person> {
  const person = await personOfCookie(headers);
  if (!person) throw new Refusal("unauthenticated", "You are signed out. Sign in again to go on.");
  return person;
}

/** A page names the cabinet that it shows, so a switch in another tab can't redirect its calls. */
export async function requireActor(headers: Headers, cabinetId: string | null): Promise<Actor> {
  const person = await requirePerson(headers);
  const actor = cabinetId ? await actorIn(person, cabinetId) : await defaultActor(person);
  if (!actor) {
    throw new Refusal("not_found", "You don't have access to this cabinet. Reload the page.", {
      code: "no_cabinet",
    });
  }
  return actor;
}

export function refuseOtherSites(headers: Headers): void {
  if (["cross-site", "same-site"].includes(headers.get("sec-fetch-site") ?? "")) {
    throw new Refusal(
      "forbidden",
      "Only Portico's own pages can call this. Use the REST API, under /api/v1.",
    );
  }
}
