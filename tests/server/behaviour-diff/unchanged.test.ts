import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { useBackend } from "@/tests/support/backend";
import { documentOf, draw, drawStart, type Drawn } from "@/tests/support/documents";
import { payloads, publishablePipelines } from "@/tests/support/generated-pipelines";
import { callHook, type Json } from "@/tests/support/rest";
import { drawCall, drawRespond, runsOf, until } from "@/tests/support/runs";
import { afterRuns, echo, filter } from "./past-runs";

const backend = useBackend();

describe("an unchanged draft behaves the same", () => {
  test("with the time, waits, loops, failures, sub-pipelines, and runs of an older version", async () => {
    const { api } = await backend.createCabinet();
    const { url, requests } = await echo();
    const helper = await runsOf(api).publishHelper(drawRespond("{{ now() }}"));
    const timed = { body: { at: "{{ now() }}", began: "{{ input.time }}" } };
    const tree = (...more: Drawn[]) => [
      draw("pause", "wait", { seconds: 0.05 }, { next: drawCall("timed", url, timed) }),
      draw(
        "each",
        "foreach",
        { items: "[1, 2, 3]", concurrency: 3 },
        { body: drawCall("inner", url, timed) },
      ),
      draw(
        "help",
        "subpipeline",
        { pipeline: helper.id, payload: "{{ now() }}", output: "exchange.help" },
        { next: drawRespond("{{ exchange.help }}") },
      ),
      ...more,
      draw(
        "both",
        "parallel",
        {},
        {
          branches: [
            drawCall("slow", `${url}/slow`),
            filter("input.body.n > 1", drawCall("bad", `${url}/fail`)),
          ],
        },
      ),
    ];
    const { id, runs, says } = await afterRuns(api, tree(), [{ n: 1 }, { n: 2 }]);
    await runsOf(api).reaches(runs[0] ?? "", "succeeded");
    await runsOf(api).reaches(runs[1] ?? "", "failed");
    const sent = requests.length;
    expect(await says()).toBe("All 2 behave the same.");

    const [, second] = (await api.get(`/runs/${runs[0]}`)).steps.filter(
      (step: Json) => step.node === "inner",
    );
    const { before } = await api.post(`/runs/${runs[0]}/compare`);
    const replayed = before.steps.find((step: Json) => step.place === second.place);
    expect(replayed.calls[0].request).toEqual(second.calls[0].request);

    const added = drawCall(
      "added",
      url,
      {},
      { next: filter("exchange.added.body.ok", drawCall("later", url), "new") },
    );
    await api.saveDraft(id, documentOf(drawStart(tree(added))));
    await api.post(`/pipelines/${id}/publish`, { message: "Adds a call that no run has made" });
    expect(await says()).toBe("All 2 behave the same.");
    expect(requests).toHaveLength(sent);
  });

  test("for any pipeline, and its replay ends as the run did", async () => {
    const { api } = await backend.createCabinet();
    const { url } = await echo();
    await fc.assert(
      fc.asyncProperty(publishablePipelines({ url }), payloads, async (document, payload) => {
        const pipeline = await api.publish(document);
        const id = (await callHook(pipeline.url, payload)).headers.get("portico-run");
        const { status } = await until(async () => {
          const run = await api.get(`/runs/${id}`);
          return run.endedAt && run;
        });
        const { finding, after } = await api.post(`/runs/${id}/compare`);
        expect([finding, after.status]).toEqual([undefined, status]);
      }),
      { seed: 8, numRuns: 15, endOnFailure: true },
    );
  });
});
