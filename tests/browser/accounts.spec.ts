import { expect, type Page } from "@playwright/test";
import { newOwner } from "../support/cabinet";
import { hydrated, open, test } from "../support/service-fixtures";

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

async function submit(page: Page, name: string, fields: Record<string, string>): Promise<void> {
  for (const [label, value] of Object.entries(fields))
    await page.getByLabel(label, { exact: true }).fill(value);
  await button(page, name).click();
}

async function signOut(page: Page): Promise<void> {
  await hydrated(page);
  await button(page, "Your account").click();
  await page.getByRole("menuitem", { name: "Sign out" }).click();
  await expect(page).toHaveURL(/\/sign-in/);
}

test.describe("a stranger", () => {
  test.use({ signedIn: false });

  test("signs up at localhost, confirms their address, signs out, and resets their password", async ({
    page,
    portico,
    services: { mail },
  }) => {
    const { email, password } = newOwner();
    const home = portico.url.replace("127.0.0.1", "localhost");
    const mailedLink = () => mail.linkTo(email).replace(portico.url, home);
    await page.goto(home);
    await expect(page.getByRole("region", { name: "PRO" })).toContainText("$29 a month");
    await page.getByRole("link", { name: "Sign up" }).click();
    await submit(page, "Sign up", { Email: email, Password: password });
    await expect(page).toHaveURL(`${home}/pipelines`);
    await expect(page.getByLabel("Notice")).toContainText(`Confirm ${email}`);

    await page.goto(mailedLink());
    await button(page, "Confirm my address").click();
    await expect(page).toHaveURL(`${home}/pipelines`);
    await expect(page.getByLabel("Notice")).toBeHidden();

    const cookies = await page.context().cookies();
    await signOut(page);
    await page.context().addCookies(cookies);
    await page.goto(`${home}/settings/members`);
    await expect(page, "a copy of the cookie is dead too").toHaveURL(/\/sign-in/);

    await submit(page, "Sign in", { Email: email, Password: "not the password" });
    await expect(page.getByText("don't match an account")).toBeVisible();
    await submit(page, "Sign in", { Password: password });
    await expect(page).toHaveURL(`${home}/settings/members`);

    await page.goto(`${home}/forgot-password`);
    await submit(page, "Send the link", { Email: email });
    await expect(page.getByRole("heading", { name: "Check your mail" })).toBeVisible();
    await page.goto(mailedLink());
    await submit(page, "Set the password", { Password: "a new password" });
    await expect(page.getByText("Your password is changed")).toBeVisible();
    await submit(page, "Sign in", { Email: email, Password: "a new password" });
    await expect(page).toHaveURL(`${home}/pipelines`);
    await page.goto(mailedLink());
    await expect(page.getByText("This link has been used already.")).toBeVisible();
  });

  test("signs up with GitHub, but takes over no account that has the same address", async ({
    page,
    cabinet,
    services: { github },
  }) => {
    github.user = { id: 1, login: "lookalike", email: cabinet.email };
    await page.goto("/sign-in");
    await button(page, "Continue with GitHub").click();
    await expect(page.getByText("already has an account")).toBeVisible();

    github.user = { id: 2, login: "newcomer", email: newOwner().email };
    await button(page, "Continue with GitHub").click();
    await expect(button(page, "Cabinet: newcomer's cabinet")).toBeVisible();
  });
});

test("a member connects GitHub and signs in with it, and a new password signs their other browser out", async ({
  page,
  cabinet,
  anotherPage,
  services: { github },
}) => {
  github.user = { id: 3, login: "member", email: "another-address@example.com" };
  await open(page, "/settings/account");
  await button(page, "Connect GitHub").click();
  await expect(button(page, "Disconnect GitHub")).toBeVisible();

  const elsewhere = await anotherPage();
  await elsewhere.goto("/settings/account");
  await button(elsewhere, "Continue with GitHub").click();
  await expect(elsewhere.getByText(`You sign in as ${cabinet.email}`)).toBeVisible();

  await hydrated(page);
  await submit(page, "Change password", {
    "Current password": cabinet.password,
    "New password": "a new password",
  });
  await expect(page.getByText("Your password is changed.")).toBeVisible();
  await elsewhere.reload();
  await expect(elsewhere).toHaveURL(/\/sign-in/);
});

test("an invited person joins, is made a viewer, and is out at their next click once removed", async ({
  page,
  cabinet,
  anotherPage,
  services: { mail },
}) => {
  const { email, password } = newOwner();
  await cabinet.api.patch("/cabinet", { name: "Shop" });
  await open(page, "/settings/members");
  await button(page, "Invite someone").click();
  await submit(page, "Invite", { Email: email });
  await expect(page.getByLabel("Invitation link")).toBeVisible();

  const guest = await anotherPage();
  await guest.goto(mail.linkTo(email));
  await guest.getByRole("link", { name: "Sign up to join" }).click();
  await submit(guest, "Sign up", { Name: "Guest", Password: password });
  await expect(button(guest, "Join the cabinet")).toBeVisible();
  await hydrated(guest);
  await button(guest, "Join the cabinet").click();
  await expect(button(guest, "Cabinet: Shop")).toBeVisible();

  await open(page, "/settings/members");
  await page.getByRole("combobox", { name: "Role of Guest" }).click();
  await page.getByRole("option", { name: "Viewer" }).click();
  await expect(page.getByText("The role of Guest is changed.")).toBeVisible();
  await open(guest, "/settings/members");
  await expect(guest.getByRole("row", { name: /Guest/ })).toContainText("Viewer");
  await expect(guest.getByRole("link", { name: "API keys" })).toBeHidden();

  await button(page, "Remove Guest").click();
  await button(page, "Remove").click();
  await expect(page.getByText("Guest is removed.")).toBeVisible();
  await guest.getByRole("link", { name: "General" }).click();
  await expect(button(guest, "Cabinet: Guest's cabinet")).toBeVisible();
  await expect(guest.getByLabel("Name")).toHaveValue("Guest's cabinet");
});

test("an owner makes a second cabinet and a key for it, exports it and deletes it", async ({
  page,
  portico,
}) => {
  await open(page, "/cabinets/new");
  await submit(page, "Create the cabinet", { Name: "Sandbox" });
  await expect(button(page, "Cabinet: Sandbox")).toBeVisible();

  await open(page, "/settings/api-keys");
  await button(page, "New API key").click();
  await submit(page, "Make the key", { Name: "Reports" });
  const headers = { authorization: `Bearer ${await page.getByLabel("Your key").inputValue()}` };
  const readCabinet = () => fetch(`${portico.url}/api/v1/cabinet`, { headers });
  expect(await (await readCabinet()).json()).toMatchObject({ name: "Sandbox", plan: { name: "free" } });

  await open(page, "/settings");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "Export the cabinet" }).click(),
  ]);
  const exported = Buffer.concat(await (await download.createReadStream()).toArray());
  expect(JSON.parse(exported.toString()).tables.api_keys).toMatchObject([{ name: "Reports", scope: "read" }]);

  await button(page, "Delete the cabinet").click();
  await submit(page, "Delete for good", { "To confirm, type Sandbox": "Sandbox" });
  await expect(page.getByRole("button", { name: /^Cabinet: owner-/ })).toBeVisible();
  expect((await readCabinet()).status).toBe(401);
});

test("a tab's changes go to the cabinet that it shows, after another tab has switched", async ({
  page,
  cabinet,
}) => {
  await open(page, "/settings");
  const second = await page.context().newPage();
  await open(second, "/cabinets/new");
  await submit(second, "Create the cabinet", { Name: "Sandbox" });
  await expect(button(second, "Cabinet: Sandbox")).toBeVisible();

  await submit(page, "Save", { Name: "Shop" });
  await expect.poll(async () => (await cabinet.api.get("/cabinet")).name).toBe("Shop");

  await open(second, "/pipelines");
  await second.getByRole("button", { name: /^Cabinet:/ }).click();
  await expect(second.getByRole("menuitem", { name: "Sandbox" })).toBeVisible();
  await second.getByRole("menuitem", { name: "Shop" }).click();
  await expect(button(second, "Cabinet: Shop")).toBeVisible();
});
