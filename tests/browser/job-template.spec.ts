import { EditorPage } from "../support/editor";
import { expect, test } from "../support/fixtures";
import { startRemote } from "../support/stand-ins/remote";

test("a template says what it lacks, is filled in and published, and its failed run is mended", async ({
  page,
  cabinet: { api },
}) => {
  const remote = await startRemote(({ path }) =>
    path.startsWith("/wrong") ? { status: 404 } : { body: { orders: [] } },
  );
  await api.post("/credentials", { name: "Slack", kind: "url", secret: `${remote.url}/services/T0/B0` });
  const editor = new EditorPage(page);
  const button = (name: string | RegExp) => page.getByRole("button", { name, exact: true });
  const status = page.getByRole("status", { name: "Run status" });

  await page.goto("/pipelines");
  await expect(button(/^Nightly sales summary/)).toContainText("You supply your API's address");
  await button(/^Nightly sales summary/).click();
  await editor.select("Post the summary");
  const message = await editor.field("Value of text").boundingBox();
  expect(message?.width, "a long value has the inspector's width").toBeGreaterThan(300);
  const credential = editor.inspector.getByRole("combobox", { name: "Secret URL" });
  await expect(credential).toHaveValue("");
  await credential.click();
  await page.getByRole("option", { name: "Slack" }).click();
  await editor.select("Get a page");
  await editor.field("URL").fill(`${remote.url}/wrong`);
  await button("Publish").click();
  await button("Publish version 1").click();
  await expect(page.getByText("Version 1 is published")).toBeVisible();
  await expect(page.getByRole("dialog")).toContainText(/Next run: .*02:00/);

  const [{ id }] = (await api.get("/pipelines")).items;
  const { run } = await api.post(`/pipelines/${id}/test`, { payload: {}, mode: "real" });
  await page.goto(`/runs/${run}`);
  await expect(status).toHaveText("Failed");
  await page.getByRole("link", { name: "Open the editor" }).click();
  await editor.field("URL").fill(`${remote.url}/orders`);
  await editor.publish("Mend the address");

  await page.goto(`/runs/${run}`);
  await button("Resume").click();
  await expect(page.getByRole("dialog")).toContainText("without the changes in version 2");
  await button("Cancel").click();
  await button("Replay").click();
  await page.getByRole("dialog").getByText("Real", { exact: true }).click();
  await button("Replay for real").click();
  await expect(status).toHaveText("Succeeded");
  expect(remote.requests.at(-1)?.body.text).toMatch(/^Orders on [\d-]+: 0,/);
  await remote.close();
});
