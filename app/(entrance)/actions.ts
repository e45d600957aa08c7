"use server";

import { headers } from "next/headers";
import { redirect } from "next/navigation";
import { CredentialsSignin } from "next-auth";
import type { FormState } from "@/components/accounts/entrance-form";
import { visitorOf } from "@/server/access/visitor";
import { signIn, signOut } from "@/server/accounts/auth";
import { requestReset } from "@/server/accounts/request-reset";
import { resetPassword } from "@/server/accounts/reset-password";
import { returnPath } from "@/server/accounts/return-path";
import { signUp } from "@/server/accounts/sign-up";
import { verifyEmail } from "@/server/accounts/verify-email";
import { failureOf } from "@/server/api/failure";
import { Refusal } from "@/server/foundations/refusal";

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

async function client(): Promise<string> {
  return visitorOf(await headers()).client;
}

async function enter({ email = "", password = "", next }: Fields): Promise<string> {
  try {
    await signIn("credentials", { email, password, redirect: false });
  } catch (error) {
    if (!(error instanceof CredentialsSignin)) throw error;
    if ("refusal" in error) throw error.refusal;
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
    await signUp(await client(), fields);
    return enter(fields);
  });
}

export async function requestResetAction(_state: FormState, form: FormData): Promise<FormState> {
  return submit(form, async (fields) => {
    await requestReset(await client(), fields);
    return "/forgot-password?sent";
  });
}

export async function resetPasswordAction(_state: FormState, form: FormData): Promise<FormState> {
  return submit(form, async (fields) => {
    await resetPassword(fields);
    return "/sign-in?notice=reset";
  });
}

export async function verifyEmailAction(_state: FormState, form: FormData): Promise<FormState> {
  return submit(form, async ({ token = "" }) => {
    await verifyEmail(token);
    return "/sign-in?notice=confirmed";
  });
}

export async function providerAction(form: FormData): Promise<void> {
  await signIn(String(form.get("provider")), { redirectTo: returnPath(form.get("next")) });
}

export async function signOutAction(form?: FormData): Promise<void> {
  await signOut({ redirect: false });
  redirect(form ? returnPath(form.get("next")) : "/sign-in");
}
