import { z } from "zod";
import { definePersonalUseCase } from "@/server/access/person";
import { mailIsSetUp, sendMail, undelivered } from "@/server/mail/send";
import { limitMailTo } from "./limits";
import { issueLink } from "./links";

/** Whether a link went out. */
export async function sendVerification(user: { id: string; email: string }): Promise<boolean> {
  if (!mailIsSetUp()) return false;
  return sendMail({
    to: user.email,
    subject: "Confirm your email for Portico",
    paragraphs: [
      "Open this link within two days to confirm that this address is yours:",
      await issueLink(user.id, "verify"),
      "If you didn't sign up for Portico, ignore this.",
    ],
  });
}

export const resendVerification = definePersonalUseCase({
  needs: "person",
  input: z.object({}),
  output: z.object({}),
  async run(person) {
    if (person.emailVerified) return {};
    limitMailTo(person.email);
    if (!(await sendVerification(person))) throw undelivered();
    return {};
  },
});
