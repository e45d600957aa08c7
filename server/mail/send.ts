// This is nodemailer. Under its own name, next-auth would hold it to versions with known advisories.
import { createTransport } from "smtp-client";
import { log } from "@/server/foundations/log";
import { Refusal } from "@/server/foundations/refusal";
import { settings } from "@/server/foundations/settings";

const TIMEOUT_MS = 10_000;

export interface Mail {
  to: string;
  subject: string;
  /** Sent as plain text, so that a name in it can't become markup. */
  paragraphs: string[];
}

export function mailIsSetUp(): boolean {
  return settings().smtp.url !== undefined;
}

/** Whether the mail server took it. */
export async function sendMail({ to, subject, paragraphs }: Mail): Promise<boolean> {
  const { smtp, url } = settings();
  if (!smtp.url) return false;

  // Given a URL, nodemailer reads its other options from that URL's query alone.
  const server = new URL(smtp.url);
  for (const name of ["connectionTimeout", "greetingTimeout", "socketTimeout"]) {
    if (!server.searchParams.has(name)) server.searchParams.set(name, String(TIMEOUT_MS));
  }
  // Otherwise whoever is between us and the server could hide STARTTLS, and read the password.
  if (server.password && !server.searchParams.has("requireTLS"))
    server.searchParams.set("requireTLS", "true");
  try {
    await createTransport(server.href).sendMail({
      from: smtp.from ?? { name: "Portico", address: `portico@${new URL(url).hostname}` },
      to,
      subject,
      text: paragraphs.join("\n\n"),
    });
    return true;
  } catch (error) {
    log.warn(
      { reason: error instanceof Error && error.message },
      "a mail was not sent; check SMTP_URL and SMTP_FROM",
    );
    return false;
  }
}

export function undelivered(): Refusal {
  return new Refusal(
    "unavailable",
    "The mail couldn't be sent. Try again later, or tell this Portico's operator.",
  );
}
