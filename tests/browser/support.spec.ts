import { expect } from "@playwright/test";
import { queryAt } from "../support/database-url";
import { hookDocument } from "../support/hooks";
import { callHook } from "../support/rest";
import { hydrated, open, test } from "../support/service-fixtures";
import { startRemote } from "../support/stand-ins/remote";

const SECRET = "never-shown-4f1c9a7e";

test("staff see nothing, get a grant, simulate a failed run without its secret, and lose access at expiry", async ({
  page: customer,
  cabinet,
  portico,
  anotherPage,
}) => {
  const remote = await startRemote(({ headers }) => ({
    status: 400,
    body: { refused: headers.authorization },
  }));
  const call = { url: remote.url, auth: "bearer", token: SECRET };
  const { url } = await cabinet.api.publish(hookDocument({}, ["webhook_action", call]), "Refunds");
  const { run } = (await callHook(url, { order: 4711 })).body;
  await expect.poll(async () => (await cabinet.api.get(`/runs/${run}`)).status).toBe("failed");

  const engineer = await portico.createCabinet();
  await portico.admin("grant-staff", "--email", engineer.email);
  const staff = await anotherPage(engineer);
  const received: Promise<string>[] = [];
  staff.on("requestfinished", (request) => {
    if (request.url().includes("/_next/")) return;
    // A page that has been left no longer has its responses.
    received.push(
      request
        .response()
        .then((response) => response?.text() ?? "")
        .catch(() => ""),
    );
  });
  const seenByStaff = async () => (await Promise.all(received)).join("\n");

  await test.step("with no grant", async () => {
    await staff.goto(`/runs/${run}`);
    await expect(staff.getByRole("heading", { name: "Page not found" })).toBeVisible();
    await open(staff, "/staff");
    await staff.getByLabel("Id of a cabinet or a run").fill(`${portico.url}/runs/${run}?step=step1`);
    await staff.getByRole("button", { name: "Find" }).click();
    await staff.getByLabel("Reason").fill("A refund failed");
    await staff.getByRole("button", { name: "Ask for access" }).click();
    await expect(staff.getByText("Waiting for an admin")).toBeVisible();
    expect(await seenByStaff()).not.toMatch(new RegExp(`Refunds|${cabinet.email.split("@")[0]}`));
  });

  await test.step("the customer grants access", async () => {
    await open(customer, "/pipelines");
    await customer.getByRole("link", { name: "Review the request" }).click();
    await expect(customer.getByText("A refund failed")).toBeVisible();
    await customer.getByRole("button", { name: "Grant access" }).click();
    await expect(customer.getByRole("heading", { name: "Support has access now" })).toBeVisible();
  });

  await test.step("staff read the run and simulate it", async () => {
    await staff.getByRole("button", { name: "Open the run" }).click();
    await expect(staff.getByRole("note", { name: "Why it failed" })).toContainText("400");
    await expect(staff.getByRole("button", { name: "Resume" })).toBeHidden();
    await hydrated(staff);
    await staff.getByRole("button", { name: "Replay", exact: true }).click();
    await expect(staff.getByRole("textbox", { name: "Payload" })).toContainText("4711");
    await expect(staff.getByRole("radio", { name: "Real" })).toBeDisabled();
    await staff.getByRole("button", { name: "Simulate" }).click();
    await expect(staff.getByRole("link", { name: /^Replay of run/ })).toBeVisible();
    await expect(staff.getByRole("status", { name: "Run status" })).toHaveText("Failed");

    expect(remote.requests.map(({ headers }) => headers.authorization)).toEqual([`Bearer ${SECRET}`]);
    expect(await seenByStaff()).toContain("4711");
    expect(await seenByStaff()).not.toContain(SECRET);
    expect(await seenByStaff()).not.toContain(url);
  });

  await test.step("the grant expires", async () => {
    await queryAt(portico.databaseUrl, "update support_grants set expires_at = now() where cabinet_id = $1", [
      cabinet.id,
    ]);
    await expect(staff.getByRole("heading", { name: "Staff console" })).toBeVisible();
    await staff.goto(`/runs/${run}`);
    await expect(staff.getByRole("heading", { name: "Page not found" })).toBeVisible();
  });

  await test.step("the customer's audit log shows each look", async () => {
    await customer.getByRole("link", { name: "Audit log" }).click();
    await customer.getByRole("combobox", { name: "Through" }).click();
    await customer.getByRole("option", { name: "Support" }).click();
    const rows = customer.getByRole("table", { name: "Audit log" }).getByRole("row");
    await expect(rows.filter({ hasText: "published" })).toHaveCount(0);
    const { items } = await cabinet.api.get("/runs?mode=simulation");
    for (const look of [
      "requested support access",
      `viewed run ${run.slice(-8)}`,
      "replayed a run of Refunds",
      `viewed run ${items[0].id.slice(-8)}`,
    ]) {
      await expect(rows.filter({ hasText: look }).first()).toContainText(engineer.email);
    }
  });
  await remote.close();
});
