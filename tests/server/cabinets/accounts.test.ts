import { randomUUID } from "node:crypto";
import { eq } from "drizzle-orm";
import { afterEach, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { db } from "@/db/client";
import { accountLinks } from "@/db/schema/accounts";
import { defaultActor } from "@/server/access/enter";
import { THIS_MACHINE } from "@/server/access/visitor";
import { changePassword } from "@/server/accounts/change-password";
import { checkPassword } from "@/server/accounts/check-password";
import { disconnectProvider } from "@/server/accounts/disconnect-provider";
import { admitIdentity, userOfIdentity } from "@/server/accounts/identities";
import { limitSignUp } from "@/server/accounts/limits";
import { setPassword } from "@/server/accounts/operator/set-password";
import { requestReset } from "@/server/accounts/request-reset";
import { resetPassword } from "@/server/accounts/reset-password";
import { personOfSession } from "@/server/accounts/sessions";
import { signUp } from "@/server/accounts/sign-up";
import { verifyEmail } from "@/server/accounts/verify-email";
import { createCabinet } from "@/server/cabinets/create";
import { getCabinet } from "@/server/cabinets/get";
import { invite } from "@/server/cabinets/invitations/invite";
import { sendMail } from "@/server/mail/send";
import { useBackend } from "@/tests/support/backend";
import { enter, newEmail, newPerson, signedIn } from "@/tests/support/people";
import { startMailServer, tokenOf, type MailServer } from "@/tests/support/stand-ins/mail";

const backend = useBackend();
let mail: MailServer;

beforeAll(async () => {
  mail = await startMailServer();
  backend.configure(mail.settings);
  return mail.close;
});
afterEach(() => backend.configure(mail.settings));

const password = "the first password";
const newPassword = "the second password";
const newClient = () => randomUUID();

async function newAccount() {
  const user = await signUp(newClient(), { email: newEmail(), password });
  const person = await signedIn(user.id);
  return { ...person, person, actor: await enter(person, (await defaultActor(person))?.cabinetId ?? "") };
}

async function resetToken(email: string): Promise<string> {
  await requestReset(newClient(), { email });
  return tokenOf(mail.linkTo(email));
}

test("only a person's first cabinet has 14 days of PRO", async () => {
  const { person, actor } = await newAccount();
  const first = await getCabinet(actor, {});
  expect(first).toMatchObject({ role: "owner", plan: { name: "trial", pro: true } });
  expect((Date.parse(first.trialEndsAt ?? "") - Date.now()) / 86_400_000).toBeCloseTo(14, 1);

  const { id } = await createCabinet(person, { name: "Second" });
  expect((await getCabinet(await enter(person, id), {})).plan.name).toBe("free");
});

test("an address has one account, however it is typed, and a short password is refused", async () => {
  const { email, id } = await newAccount();
  const typed = ` ${email.toUpperCase()} `;
  await expect(signUp(newClient(), { email: typed, password })).rejects.toThrow("already has an account");
  expect(await checkPassword(newClient(), { email: typed, password })).toEqual({ id });
  await expect(signUp(newClient(), { email: newEmail(), password: "short" })).rejects.toThrow("at least 8");
});

test("a mail server that offers no TLS isn't given the password", async () => {
  const letter = { to: newEmail(), subject: "Hello", paragraphs: [] };
  backend.configure({ SMTP_URL: mail.settings.SMTP_URL.replace("?requireTLS=false", "") });
  expect([await sendMail(letter), mail.mailTo(letter.to)]).toEqual([false, []]);
});

test("with sign-up closed, only an invitation's link or its verified address makes an account", async () => {
  const { api } = await backend.createCabinet();
  const [email, verified] = [newEmail(), newEmail()];
  const { link } = await api.post("/invitations", { email, role: "viewer" });
  await api.post("/invitations", { email: verified, role: "viewer" });
  backend.configure({ PORTICO_SIGN_UP: "invited" });
  onTestFinished(() => backend.configure({ PORTICO_SIGN_UP: "" }));
  const next = `/invitations/${tokenOf(link)}`;
  const admit = (profile: { email: string; emailVerified: boolean }) =>
    admitIdentity({ client: newClient() }, { provider: "github", subject: randomUUID() }, profile);

  for (const attempt of [
    () => signUp(newClient(), { email, password }),
    () => signUp(newClient(), { email: newEmail(), password, next }),
    () => admit({ email, emailVerified: false }),
    () => admit({ email: newEmail(), emailVerified: true }),
  ]) {
    await expect(attempt()).rejects.toMatchObject({ code: "sign_up_closed" });
  }
  expect(await signUp(newClient(), { email, password, next })).toMatchObject({ email });
  await admit({ email: verified, emailVerified: true });
  expect((await backend.createCabinet()).id).toBeDefined();
});

test("where mail is set up, a person invites others only once their own address is confirmed", async () => {
  const { email, actor } = await newAccount();
  const invitation = { email: newEmail(), role: "viewer" } as const;
  await expect(invite(actor, invitation)).rejects.toMatchObject({ code: "email_unconfirmed" });

  const token = tokenOf(mail.linkTo(email));
  await expect(resetPassword({ token, password })).rejects.toMatchObject({ kind: "not_found" });
  await verifyEmail(token);
  await expect(verifyEmail(token)).rejects.toThrow("used already");
  const { link, mailed } = await invite(actor, invitation);
  expect([mailed, mail.linkTo(invitation.email)]).toEqual([true, link]);
});

describe("a password reset", () => {
  test("ends every session and every other link, and works once", async () => {
    const { email, id, sessionId } = await newAccount();
    const [earlier, token] = [await resetToken(email), await resetToken(email)];
    const attempts = await Promise.allSettled(
      [1, 2, 3].map(() => resetPassword({ token, password: newPassword })),
    );

    expect(attempts.filter(({ status }) => status === "fulfilled")).toHaveLength(1);
    expect(await personOfSession(sessionId)).toBeUndefined();
    expect(await checkPassword(newClient(), { email, password })).toBeNull();
    expect(await checkPassword(newClient(), { email, password: newPassword })).toEqual({ id });
    await expect(resetPassword({ token, password })).rejects.toThrow("used already");
    await expect(resetPassword({ token: earlier, password })).rejects.toThrow("withdrawn or replaced");
  });

  test("says when its link has expired", async () => {
    const { email, id } = await newAccount();
    const token = await resetToken(email);
    await db().update(accountLinks).set({ expiresAt: new Date() }).where(eq(accountLinks.userId, id));
    await expect(resetPassword({ token, password })).rejects.toThrow("has expired");
  });

  test("leaves no way in to whoever signed up with someone else's address", async () => {
    const { email, person } = await newAccount();
    const identity = { provider: "github", subject: randomUUID() };
    await admitIdentity({ client: newClient(), person }, identity, { emailVerified: false });
    expect(await userOfIdentity(identity)).toBe(person.id);

    await resetPassword({ token: await resetToken(email), password: newPassword });
    expect(await userOfIdentity(identity)).toBeUndefined();
  });

  test("mails nobody who has no account, and no address more than five times in a row", async () => {
    const email = newEmail();
    for (let count = 0; count < 5; count++) await requestReset(newClient(), { email });
    await expect(requestReset(newClient(), { email })).rejects.toMatchObject({ kind: "rate_limited" });
    expect(mail.mailTo(email)).toEqual([]);
  });

  test("is the operator's to do where there is no mail", async () => {
    const { email, id, sessionId } = await newAccount();
    backend.configure({ SMTP_URL: "" });
    await expect(requestReset(newClient(), { email })).rejects.toThrow("Ask its operator");

    await setPassword({ email, password: newPassword });
    expect(await personOfSession(sessionId)).toBeUndefined();
    expect(await checkPassword(newClient(), { email, password: newPassword })).toEqual({ id });
  });
});

test("a mail server that refuses stops neither a sign-up nor an invitation, and a reset says so", async () => {
  backend.configure({ SMTP_URL: mail.settings.SMTP_URL.replace("mail-password", "wrong") });
  const { email } = await newAccount();
  await expect(requestReset(newClient(), { email })).rejects.toThrow("couldn't be sent");

  const { api } = await backend.createCabinet();
  const invitation = await api.post("/invitations", { email, role: "viewer" });
  expect(invitation).toMatchObject({ mailed: false, link: expect.stringContaining("/invitations/") });
});

test("changing a password takes the current one, and ends only the other sessions", async () => {
  const { id, person } = await newAccount();
  const elsewhere = await signedIn(id);
  await expect(changePassword(person, { password: newPassword })).rejects.toMatchObject({
    code: "wrong_password",
  });

  await changePassword(person, { current: password, password: newPassword });
  expect(await personOfSession(person.sessionId)).toBeDefined();
  expect(await personOfSession(elsewhere.sessionId)).toBeUndefined();
});

test("an outside account never joins another by its address, nor moves between people", async () => {
  const [first, second] = [await newPerson(), await newPerson()];
  const identity = { provider: "google", subject: randomUUID() };
  const profile = { email: first.email, emailVerified: true };
  const client = newClient();
  await expect(admitIdentity({ client }, identity, profile)).rejects.toMatchObject({ code: "email_taken" });

  await admitIdentity({ client, person: first }, identity, profile);
  await expect(admitIdentity({ client, person: second }, identity, profile)).rejects.toMatchObject({
    code: "identity_taken",
  });
  await expect(disconnectProvider(first, identity)).rejects.toThrow("Set a password first");
});

test("guesses sent at once stop at ten, and don't lock the owner out from another address", async () => {
  const { email, id } = await newAccount();
  const guesser = newClient();
  const guesses = await Promise.allSettled(
    Array.from({ length: 30 }, () => checkPassword(guesser, { email, password: "a guess" })),
  );
  expect(guesses.filter(({ status }) => status === "fulfilled")).toHaveLength(10);
  await expect(checkPassword(guesser, { email, password })).rejects.toThrow(
    /too many wrong passwords\. Try again in \d+ s/,
  );

  const owner = newClient();
  for (let count = 0; count < 11; count++)
    expect(await checkPassword(owner, { email, password })).toEqual({ id });
});

test("an address may sign up twenty times in a row, and this machine far more", async () => {
  const client = newClient();
  for (let count = 0; count < 20; count++) limitSignUp(client);
  await expect(signUp(client, { email: newEmail(), password })).rejects.toMatchObject({
    kind: "rate_limited",
  });

  for (let count = 0; count < 150; count++) limitSignUp(THIS_MACHINE);
  await expect(signUp(THIS_MACHINE, { email: newEmail(), password })).resolves.toBeDefined();
});
