import { z } from "zod";
import { db } from "@/db/client";
import { parseInput } from "@/server/access/parse-input";
import { Refusal } from "@/server/foundations/refusal";
import { mailIsSetUp, sendMail, undelivered } from "@/server/mail/send";
import { limitMailTo, limitResetRequests } from "./limits";
import { issueLink } from "./links";
import { emailSchema, findUser } from "./users";

/** It answers the same whether or not the address has an account. */
export async function requestReset(client: string, input: unknown): Promise<void> {
  const { email } = parseInput(z.object({ email: emailSchema }), input);
  if (!mailIsSetUp()) {
    throw new Refusal("unavailable", "This Portico sends no mail. Ask its operator to reset your password.");
  }
  limitResetRequests(client);
  limitMailTo(email);

  const user = await findUser(db(), email);
  if (!user) return;
  const sent = await sendMail({
    to: email,
    subject: "Reset your Portico password",
    paragraphs: [
      "Open this link within an hour to choose a new password:",
      await issueLink(user.id, "reset"),
      "If you didn't ask for this, ignore it. Your password stays as it is.",
    ],
  });
  if (!sent) throw undelivered();
}
