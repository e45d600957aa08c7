"use server";

import { CredentialsSignin } from "next-auth";
import { redirect } from "next/navigation";
import type { FormState } from "@/components/accounts/entrance-form";
import { signIn, signOut } from "@/server/accounts/auth";
import { returnPath } from "@/server/accounts/return-path";
import { signUp } from "@/server/accounts/sign-up";
import { failureOf } from "@/server/api/failure";
import { Refusal } from "@/server/refusal";

/** A form's filled fields. */
type Fields = Record<string, string | undefined>;

/** Does a form's work and goes where that says; or gives the form its error. */
async function submit(form: FormData, work: (fields: Fields) => Promise<string>): Promise<FormState> {
  const fields = Object.fromEntries(
    [...form].flatMap(([name, value]) => (typeof value === "string" && value ? [[name, value]] : [])),
  );
  let destination: string;
  try {
    destination = await work(fields);
  } catch (error) {
    return { error: failureOf(error, "an account form").message, name: fields.name, email: fields.email };
  }
  // A path, not a URL: the person stays on whichever host name they opened.
  redirect(destination);
}

async function enter({ email = "", password = "", next }: Fields): Promise<string> {
  try {
    await signIn("credentials", { email, password, redirect: false });
  } catch (error) {
    if (!(error instanceof CredentialsSignin)) throw error;
    throw new Refusal(
      "unauthenticated",
      "That email and password don't match an account. Check both, and try again.",
    );
  }
  return returnPath(next);
}

export async function signInAction(_state: FormState, form: FormData): Promise<FormState> {
  return submit(form, enter);
}

export async function signUpAction(_state: FormState, form: FormData): Promise<FormState> {
  return submit(form, async (fields) => {
    await signUp(fields);
    return enter(fields);
  });
}

export async function signOutAction(): Promise<void> {
  await signOut({ redirect: false });
  redirect("/sign-in");
}
