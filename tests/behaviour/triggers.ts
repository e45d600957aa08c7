import { test } from "vitest";
import { documentOf, drawSet } from "../support/documents";
import { drawReceiver, drawRespond, runsOf, until } from "../support/runs";
import { drawSub } from "./sub-pipelines";
import type { Subject } from "./subject";

const failing = drawSet("read", { n: "{{ input.body.missing }}" });

export function triggers(subject: Subject): void {
  test("a schedule starts one run for each of its times", async ({ expect }) => {
    const { api } = subject.runs;
    const pipeline = await api.publish(
      documentOf(drawReceiver("schedule", { cron: "* * * * * *" }, drawRespond("{{ input.scheduled }}"))),
    );
    await until(async () => (await subject.runs.list(pipeline.id)).length >= 3);
    await api.put(`/pipelines/${pipeline.id}/paused`, { paused: true });

    const runs = await Promise.all(
      (await subject.runs.list(pipeline.id)).map(({ id }) => subject.runs.reaches(id, "succeeded")),
    );
    expect(new Set(runs.map(({ output }) => output)).size).toBe(runs.length);
    expect(runs[0].output).toMatch(/\.000Z$/);
  });

  test("a bad cron line is refused with its cause", async ({ expect }) => {
    const document = documentOf(drawReceiver("schedule", { cron: "61 * * * *" }, drawRespond(1)));
    const { status, body } = await subject.runs.api.request("POST", "/pipelines", {
      name: "Nightly",
      document,
    });
    expect(status).toBe(422);
    expect(body.error.problems[0]).toMatchObject({
      field: "receivers.0.config.cron",
      message: expect.stringContaining("minute"),
    });
  });

  test("a failure receiver hears of real failures in the pipelines that it lists", async ({ expect }) => {
    const { api } = subject.runs;
    const [watched, other] = [await subject.runs.publish(failing), await subject.runs.publish(failing)];
    const listener = await api.publish(
      documentOf(drawReceiver("failure", { pipelines: [watched.id] }, drawRespond("{{ input.body }}"))),
    );
    await subject.runs.reaches(await other.start(), "failed");
    await subject.runs.reaches(
      (await api.post(`/pipelines/${watched.id}/test`, { payload: {}, mode: "simulation" })).run,
      "failed",
    );
    const failed = await subject.runs.reaches(await watched.start(), "failed");

    const reports = await subject.runs.list(listener.id);
    expect(reports).toHaveLength(1);
    const { output } = await subject.runs.reaches(reports[0].id, "succeeded");
    expect(output).toMatchObject({ run: failed.id, pipeline: { id: watched.id }, error: failed.error });
  });

  test("a failure receiver that fails, through a helper too, doesn't start itself again", async ({
    expect,
  }) => {
    const runs = runsOf((await subject.createCabinet()).api);
    const helper = await runs.publishHelper(failing);
    const listener = await runs.api.publish(documentOf(drawReceiver("failure", {}, drawSub(helper.id))));
    await runs.run(failing, {}, "failed");

    await runs.reaches((await runs.list(listener.id))[0].id, "failed");
    expect(await runs.list(listener.id)).toHaveLength(1);
  });
}
