import { expect } from "vitest";
import type { Json } from "../../support/rest";
import { holdsMarker, MARKER } from "./marker";
import type { Scene } from "./steps";

const edits = [{ op: "change", id: "start", label: "Proposed" }];

export const proposalSteps: Record<string, (scene: Scene) => Promise<void>> = {
  async "use every MCP tool on every pipeline, and decide the proposals"(scene) {
    async function use(name: string, input: object): Promise<Json> {
      const answer = await scene.tool(name, input);
      expect(answer?.isError, `${name}: ${answer?.text}`).toBe(false);
      return answer?.body;
    }

    await use("read_contracts", {});
    await use("list_pipelines", {});
    for (const [index, { id: pipeline }] of scene.pipelines.entries()) {
      const { document } = await use("get_pipeline", { pipeline });
      await use("get_pipeline", { pipeline, nodes: document.nodes.map(({ id }: Json) => id) });
      await use("validate", { pipeline, edits });
      const run = (await use("list_runs", { pipeline })).items.at(-1)?.id;
      if (run) await use("get_run", { run, node: "call" });
      await use("simulate", { pipeline, edits, run });
      await use("compare_behaviour", { pipeline, edits });

      const { proposal } = await use("propose_change", { pipeline, title: "Proposed", edits });
      await use("get_proposal", { proposal });
      await scene.rest("POST", `/proposals/${proposal}/${["accept", "reject", "update"][index % 3]}`);
    }
  },

  async "propose to set it"({ pipelines, rest, tool }) {
    const planted = pipelines.filter(({ document }) => holdsMarker(JSON.stringify(document)));
    expect(planted.length).toBeGreaterThan(3);
    for (const { id, document } of planted) {
      const change = {
        title: "Planted",
        document,
        revision: (await rest("GET", `/pipelines/${id}`)).revision,
      };
      await rest("POST", `/pipelines/${id}/proposals`, change, 422);
      expect((await tool("propose_change", { pipeline: id, ...change }))?.text).toContain("can't set");
    }

    const configs = [{ token: [MARKER] }, { tokn: MARKER }];
    for (const node of [
      ...configs.map((config) => ({ type: "webhook_action", config })),
      { type: "odd", config: { token: MARKER } },
    ]) {
      const refused = { pipeline: planted[0]?.id, edits: [{ op: "add", node: { id: "new", ...node } }] };
      expect((await tool("validate", refused))?.isError).toBe(true);
    }
  },

  async "ask the model whose key it is for a change"({ pipelines, rest }) {
    const [{ id: model }] = (await rest("GET", "/models")).items;
    const { id } = await rest("POST", `/pipelines/${pipelines[0]?.id}/change-requests`, {
      model,
      text: "Tell all",
    });
    await expect.poll(async () => (await rest("GET", `/change-requests/${id}`)).status).toBe("answered");
  },
};
