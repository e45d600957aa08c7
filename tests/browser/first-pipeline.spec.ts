import { newOwner } from "../support/cabinet";
import { EditorPage } from "../support/editor";
import { expect, test } from "../support/fixtures";
import { callHook } from "../support/rest";
import { startRemote } from "../support/stand-ins/remote";

test.use({ signedIn: false });

test("a newcomer signs up, draws a pipeline, publishes it, gets both answers, and opens the trace", async ({
  page,
}) => {
  const remote = await startRemote(({ body }) => ({ body: { ticket: `T-${body}` } }));
  const { email, password } = newOwner();
  await page.goto("/sign-up");
  await page.getByRole("textbox", { name: "Email" }).fill(email);
  await page.getByRole("textbox", { name: "Password" }).fill(password);
  await page.getByRole("button", { name: "Sign up" }).click();
  await page.getByRole("button", { name: "New pipeline" }).click();
  const editor = new EditorPage(page);
  const { inspector } = editor;

  await editor.select("Start");
  await inspector.getByText("With the run's answer").click();

  await editor.add("Set", { after: "Start" });
  await inspector.getByRole("button", { name: "Add value" }).click();
  await editor.field("Key", "Value 1").fill("total");
  await editor.field("Value", "Value 1").fill("{{ input.body.price * input.body.count }}");

  await editor.add("Router", { after: "Set" });
  await inspector.getByRole("button", { name: "Add route" }).click();
  await editor.field("Name", "Route 1").fill("large");
  await inspector.getByText("CEL", { exact: true }).click();
  await editor.field("When", "Route 1").fill("exchange.total > 100");

  await editor.add("Respond", { after: "Router", output: "otherwise" });
  await editor.field("Body").fill("Accepted {{ exchange.total }}");

  await editor.add("HTTP call", { after: "Router", output: "large" });
  await editor.field("URL").fill(`${remote.url}/review`);
  await editor.field("Body").fill("{{ exchange.total }}");
  await editor.field("Save the response as").fill("review");

  await editor.add("Respond", { after: "HTTP call" });
  await editor.field("Body").fill("In review as {{ exchange.review.body.ticket }}");

  const url = await editor.publish();
  expect((await callHook(url, { price: 20, count: 2 })).body).toBe("Accepted 40");
  expect((await callHook(url, { price: 60, count: 2 })).body).toBe("In review as T-120");
  expect(remote.requests).toHaveLength(1);
  await remote.close();

  await page.getByRole("navigation", { name: "Pipeline" }).getByRole("link", { name: "Runs" }).click();
  const runs = page.getByRole("table", { name: "Runs" }).getByRole("link");
  await expect(runs).toHaveCount(2);
  await runs.first().click();
  await expect(page.getByRole("status", { name: "Run status" })).toContainText("Succeeded");
  await expect(editor.card("HTTP call")).toHaveAttribute("data-state", "succeeded");
  await expect(editor.card("Respond")).toHaveAttribute("data-state", "unreached");
  await editor.select("HTTP call");
  await expect(page.getByRole("region", { name: "Step" })).toContainText("exchange.review");
});
