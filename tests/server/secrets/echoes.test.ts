import { sql } from "drizzle-orm";
import { afterAll, expect, test } from "vitest";
import { db } from "@/db/client";
import { useBackend } from "../../support/backend";
import { chain, respond, start, webhook } from "../../support/chains";
import { callHook } from "../../support/rest";
import { startRemote } from "../../support/stand-ins/remote";

const backend = useBackend();

/** What the remote has kept, and tells whoever asks. */
let kept: unknown;
const remote = await startRemote(({ path }) => ({ status: path === "/refuse" ? 400 : 200, body: { kept } }));
afterAll(() => remote.close());

type Node = Parameters<typeof chain>[number];

const call = (id: string, config: object = {}): Node => ({
  id,
  type: "webhook_action",
  config: { url: remote.url, retries: 0, ...config },
});
const ask = call("ask", { output: "exchange.told" });
const tell = respond("{{ exchange.told.body.kept }}");
const never: Node = { id: "never", type: "filter", config: { when: "false" } };
const bearer = (token: string) => call("use", { auth: "bearer", token });

test("a call is scrubbed of every secret of its version, though the run has opened none", async () => {
  const { api } = await backend.createCabinet();
  const credential = await api.post("/credentials", {
    name: "Chat",
    kind: "url",
    secret: `${remote.url}/services/address-7Qx`,
  });
  const model = await api.post("/models", {
    name: "Local",
    provider: "openai-compatible",
    baseUrl: remote.url,
    apiKey: "model-key-7Qx",
    model: "small",
  });
  const role = await api.post("/roles", { name: "Clerk", text: "Help." });
  const { id } = await api.post("/pipelines", { name: "Pipeline" });
  const mission = await api.post(`/pipelines/${id}/missions`, { name: "Answer", text: "Answer." });
  const agent = { role: role.id, mission: mission.id, model: model.id, input: "Hi", output: "exchange.said" };
  await api.saveDraft(
    id,
    chain(
      start(webhook(), webhook({ hmac_secret: "signing-7Qx" }, "signed")),
      ask,
      tell,
      never,
      bearer("node-token-7Qx\n"),
      {
        id: "post",
        type: "webhook_action",
        config: { destination: "secret_url", secret_url: credential.id },
      },
      { id: "agent", type: "agent", config: agent },
    ),
  );
  const { receivers } = await api.post(`/pipelines/${id}/publish`, { message: "First" });

  kept = ["signing-7Qx", "node-token-7Qx", "address-7Qx", "model-key-7Qx", "services"];
  expect((await callHook(receivers[0].url)).body).toEqual([...Array(4).fill("[secret]"), "services"]);

  await api.patch(`/models/${model.id}`, { apiKey: "new-model-key" });
  kept = ["new-model-key"];
  expect((await callHook(receivers[0].url)).body).toEqual(["[secret]"]);
});

test("a secret that was replaced while the run was parked is scrubbed from its error", async () => {
  const { api } = await backend.createCabinet();
  const document = (token: string) => {
    const approval = { id: "gate", type: "approval", config: { question: "Go on?" } };
    const refused = call("ask", { url: `${remote.url}/refuse` });
    const { nodes, links } = chain(start(webhook({ reply: "async" })), bearer(token), approval);
    return { nodes: [...nodes, refused], links: [...links, { from: "gate", output: "approved", to: "ask" }] };
  };
  const { id, url } = await api.publish(document("first-token"));
  kept = "nothing yet";
  const { run } = (await callHook(url)).body;
  await expect.poll(async () => (await api.get(`/runs/${run}`)).status).toBe("waiting");

  await api.saveDraft(id, document("second-7Qx"));
  kept = "second-7Qx";
  await api.post(`/approvals/${(await api.get("/approvals")).items[0].id}`, { decision: "approved" });
  await expect.poll(async () => (await api.get(`/runs/${run}`)).status).toBe("failed");
  const trace = JSON.stringify(await api.get(`/runs/${run}`));
  expect(trace).toContain("[secret]");
  expect(trace).not.toContain("7Qx");
});

test("a short secret spoils no other call's answer", async () => {
  const { api } = await backend.createCabinet();
  const { url } = await api.publish(chain(start(), ask, tell, never, bearer("test")));
  kept = ["the latest"];
  expect((await callHook(url)).body).toEqual(kept);
});

test("the secrets are read once for a version, and not for each run", async () => {
  const { api } = await backend.createCabinet();
  const { url } = await api.publish(chain(start(), ask, tell, never, bearer("node-token-7Qx")));
  kept = ["node-token-7Qx"];
  await callHook(url);
  await db().transaction(async (tx) => {
    await tx.execute(sql`lock table secrets, credentials, models`);
    expect((await callHook(url)).body).toEqual(["[secret]"]);
  });
});
