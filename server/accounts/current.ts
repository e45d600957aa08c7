import { headers } from "next/headers";
import { notFound, redirect } from "next/navigation";
import { cache } from "react";
import type { Actor } from "@/server/access/actor";
import { defaultActor } from "@/server/access/enter";
import type { Person } from "@/server/access/person";
import { visitorOf } from "@/server/access/visitor";
import { Refusal } from "@/server/foundations/refusal";
import { personOfCookie } from "./sessions";

/** These are for server components. Each looks its answer up once for a request. */
export const signedInPerson = cache(async () => personOfCookie(await headers()));

export async function currentPerson(): Promise<Person> {
  const person = await signedInPerson();
  if (person) return person;
  redirect(`/sign-in?${new URLSearchParams({ next: visitorOf(await headers()).path })}`);
}

export const currentActor = cache(async (): Promise<Actor> => {
  return (await defaultActor(await currentPerson())) ?? redirect("/cabinets/new");
});

/** Shows the not-found page for what doesn't exist, or isn't the caller's to see. */
export async function orNotFound<Result>(loading: Promise<Result>): Promise<Result> {
  try {
    return await loading;
  } catch (error) {
    if (error instanceof Refusal && ["not_found", "forbidden", "invalid"].includes(error.kind)) notFound();
    throw error;
  }
}
