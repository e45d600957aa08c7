/** By the code in the address, so that a link can't put its own words on the page. */
const faults = new Map([
  ["CredentialsSignin", "That email and password don't match an account, or there have been too many tries."],
  [
    "email_taken",
    "That email address already has an account. Sign in with its password, then connect this one in Account settings.",
  ],
  ["identity_taken", "That account already signs in as somebody else here. Disconnect it there first."],
  ["no_email", "That account has no email address. Add one to it, or sign up with a password."],
  ["sign_up_closed", "Signing up here takes an invitation. Open its link, and sign up with a password."],
  ["rate_limited", "There have been too many sign-ups from this address. Try again in a few minutes."],
]);

export function describeSignInFault(code: string | undefined): string | undefined {
  return code && (faults.get(code) ?? "Signing in didn't work. Try again, or use your email and password.");
}
