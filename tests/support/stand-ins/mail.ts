import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { simpleParser } from "mailparser";
import { SMTPServer } from "smtp-server";

export interface ReceivedMail {
  to: string[];
  subject: string;
  text: string;
}

export type MailServer = Awaited<ReturnType<typeof startMailServer>>;

/** A real SMTP server on loopback, which wants a password. */
export async function startMailServer() {
  const received: ReceivedMail[] = [];
  const server = new SMTPServer({
    disabledCommands: ["STARTTLS"],
    disableReverseLookup: true,
    allowInsecureAuth: true,
    closeTimeout: 100,
    onAuth({ username, password }, _session, done) {
      if (password === "mail-password") done(null, { user: username });
      else done(new Error("Wrong password"));
    },
    async onData(stream, { envelope }, done) {
      const { subject = "", text = "" } = await simpleParser(stream);
      received.push({ to: envelope.rcptTo.map(({ address }) => address), subject, text });
      done();
    },
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  // A TCP server's address is never a path.
  const { port } = server.server.address() as AddressInfo;

  const mailTo = (email: string) => received.filter(({ to }) => to.includes(email));
  return {
    settings: {
      SMTP_URL: `smtp://portico:mail-password@127.0.0.1:${port}?requireTLS=false`,
      SMTP_FROM: "portico@example.com",
    },
    mailTo,
    /** The link in the newest mail to that address. */
    linkTo(email: string): string {
      const link = /^http\S+$/m.exec(mailTo(email).at(-1)?.text ?? "")?.[0];
      if (!link) throw new Error(`No link was mailed to ${email}.`);
      return link;
    },
    close: () => new Promise<void>((resolve) => server.close(resolve)),
  };
}

export function tokenOf(link: string): string {
  return link.slice(link.lastIndexOf("/") + 1);
}
