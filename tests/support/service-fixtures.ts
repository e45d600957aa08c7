import type { Browser, Page } from "@playwright/test";
import type { Owner } from "./cabinet";
import { test as base, signIn } from "./fixtures";
import { startGitHub } from "./stand-ins/github";
import { startMailServer, type MailServer } from "./stand-ins/mail";
import { StripeStandIn } from "./stand-ins/stripe";

interface Services {
  mail: MailServer;
  github: Awaited<ReturnType<typeof startGitHub>>;
  stripe: StripeStandIn;
}

/** Portico as an operator would run it for others: with mail, GitHub and Stripe, all on loopback. */
export const test = base.extend<
  { anotherPage(person?: Owner): Promise<Page> },
  { services: Services & { settings: Record<string, string> } }
>({
  services: [
    async ({}, provide) => {
      const stripe = new StripeStandIn();
      const [mail, github, payments] = await Promise.all([startMailServer(), startGitHub(), stripe.start()]);
      await provide({
        mail,
        github,
        stripe,
        settings: { ...mail.settings, ...github.settings, ...payments.settings },
      });
      await Promise.all([mail.close(), github.close(), payments.close()]);
    },
    { scope: "worker" },
  ],

  settings: [({ services }, provide) => provide(services.settings), { scope: "worker" }],

  anotherPage: async ({ browser }, provide) => {
    const pages: Page[] = [];
    await provide(async (person) => {
      const page = await openPage(browser, person);
      pages.push(page);
      return page;
    });
    for (const page of pages) await page.context().close();
  },
});

async function openPage(browser: Browser, person?: Owner): Promise<Page> {
  const context = await browser.newContext();
  if (person) await signIn(context, person);
  return context.newPage();
}

/** Goes there, and waits until React handles its controls: what is typed or clicked earlier is lost. */
export async function open(page: Page, path: string): Promise<void> {
  await page.goto(path);
  await hydrated(page);
}

export async function hydrated(page: Page): Promise<void> {
  await page.waitForFunction(() =>
    [...document.querySelectorAll("main button")].every((button) =>
      Object.keys(button).some((key) => key.startsWith("__reactProps")),
    ),
  );
}
