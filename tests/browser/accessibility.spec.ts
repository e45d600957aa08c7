import AxeBuilder from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { appPaths } from "../support/app-paths";
import { chatDocument, drawChannel } from "../support/customers";
import { queryAt } from "../support/database-url";
import { documentOf, draw, drawStart } from "../support/documents";
import { EditorPage } from "../support/editor";
import { expect, test } from "../support/fixtures";
import { tokenOf } from "../support/stand-ins/mail";
import { startRemote } from "../support/stand-ins/remote";
import { furnish } from "../support/tenancy/furnish";

const RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];

/** Waits for the page's data, of which a live page never stops asking, and for its transitions. */
async function settle(page: Page): Promise<void> {
  await expect(page.locator(".mantine-Skeleton-root[data-visible], .mantine-Loader-root")).toHaveCount(0);
  await page.waitForFunction(() =>
    document
      .getAnimations()
      .every((each) => each.effect?.getTiming().iterations === Infinity || each.playState !== "running"),
  );
}

async function faultsOf(page: Page, name: string, part?: string): Promise<string[]> {
  const faults: string[] = [];
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator("html")).toHaveAttribute("data-mantine-color-scheme", colorScheme);
    await settle(page);
    // Only colours differ in the dark. The legacy mode spares axe a second tab for each check.
    const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"] });
    if (part) axe.include(part);
    const rules = colorScheme === "light" ? axe.withTags(RULES) : axe.withRules("color-contrast");
    for (const { id, nodes } of (await rules.analyze()).violations) {
      const describe = (node: (typeof nodes)[number]) =>
        `${name}, ${colorScheme}, ${id}: ${node.html.slice(0, 200)} ${node.failureSummary}`;
      faults.push(...nodes.map(describe));
    }
  }
  return faults;
}

test("every page passes axe, light and dark", async ({ page, portico, cabinet }) => {
  test.slow();
  const remote = await startRemote(() => ({ status: 400, body: {} }));
  await furnish(cabinet, { marker: "orders", secret: "not-shown", remote: remote.url }).finally(remote.close);
  await queryAt(portico.databaseUrl, "update users set staff = true where email = $1", [cabinet.email]);
  const chat = await cabinet.api.publish(chatDocument(drawChannel("Hello")));
  const invitation = await cabinet.api.post("/invitations", {
    email: "builder@example.com",
    role: "builder",
  });
  const tokens: Record<string, string | undefined> = {
    chat: chat.url.split("/").at(-1),
    invitations: tokenOf(invitation.link),
  };

  /** An id is that of the cabinet's first row in the table that the segment before it names. */
  async function addressOf(route: string): Promise<string> {
    let address = route;
    for (const [, table = "", parameter = ""] of route.matchAll(/\/([\w-]+)\/(\[\w+\])/g)) {
      const first = `select id from "${table.replaceAll("-", "_")}" where cabinet_id = $1 order by id limit 1`;
      const value =
        parameter === "[token]"
          ? (tokens[table] ?? "expired")
          : (await queryAt(portico.databaseUrl, first, [cabinet.id]))[0]?.id;
      expect(value, `a thing for ${route}: add one in tests/support/tenancy/furnish.ts`).toBeDefined();
      address = address.replace(parameter, value);
    }
    return address;
  }

  const faults: string[] = [];
  /** Gives the routes that led elsewhere. */
  async function visit(routes: string[]): Promise<string[]> {
    const redirected: string[] = [];
    for (const route of routes) {
      const address = await addressOf(route);
      expect((await page.goto(address))?.status(), route).toBe(200);
      if (new URL(page.url()).pathname === address) faults.push(...(await faultsOf(page, route)));
      else redirected.push(route);
    }
    return redirected;
  }

  await page.emulateMedia({ reducedMotion: "reduce" });
  const forStrangers = await visit(appPaths("page.tsx"));

  await page.goto(await addressOf("/pipelines/[id]"));
  await page.locator("[data-card=step]").click();
  await expect(page.getByRole("complementary", { name: "Inspector" })).toBeVisible();
  faults.push(...(await faultsOf(page, "the inspector")));

  await page.context().clearCookies();
  expect(await visit(forStrangers), "pages that opened for nobody").toEqual([]);
  expect(faults).toEqual([]);
});

test("the main dialogs and menus pass axe, light and dark", async ({ page, cabinet: { api } }) => {
  const call = draw("call", "webhook_action", { url: "https://example.com" });
  const document = documentOf(drawStart([call, draw("ask", "agent")]));
  const { editor } = await EditorPage.create(page, api, document);
  await page.emulateMedia({ reducedMotion: "reduce" });

  const faults: string[] = [];
  async function check(button: string, part: string): Promise<void> {
    await page.getByRole("button", { name: button, exact: true }).click();
    await expect(page.locator(part)).toBeVisible();
    faults.push(...(await faultsOf(page, button, part)));
    await page.keyboard.press("Escape");
    await expect(page.locator(part)).toBeHidden();
  }
  const [dialog, menu] = ["[role=dialog]", "[role=menu]"];

  await editor.select("Start");
  await check("Infer from a sample", dialog);
  await check("Add receiver", menu);
  await editor.select("HTTP call");
  await check("New credential", dialog);
  await editor.select("Agent");
  await check("New model", dialog);
  await check("Add a node after Agent", dialog);
  await check("Publish", dialog);
  await check("More actions", menu);
  await check("Your account", menu);
  await page.getByRole("button", { name: "Run test" }).click();
  await expect(page.getByRole("textbox", { name: "Payload", exact: true })).toBeVisible();
  faults.push(...(await faultsOf(page, "Run test", "aside[aria-label='Run test']")));
  await page.goto("/pipelines");
  await check("Templates", dialog);
  expect(faults).toEqual([]);
});
