import type { TestCabinet } from "../cabinet";
import { drawReceive, drawSend, portalsOf } from "../portals";
import { callHook, type Json } from "../rest";
import { until } from "../runs";

export interface Furnishing {
  /** Is in every name and payload, so that a leak can be seen. */
  marker: string;
  /** Is the value of every secret. */
  secret: string;
  /** A service of the test's own, which answers 400. */
  remote: string;
}

const edits = [{ op: "change", id: "start", label: "Proposed" }];

function documentOf(
  config: object,
  type: string,
  more: object[] = [],
  receivers: object[] = [{ id: "hook", kind: "webhook", config: {} }],
) {
  const nodes = [
    { id: "start", type: "start", config: { receivers } },
    { id: "step", type, config },
    ...more,
  ];
  return { nodes, links: [{ from: "start", to: "step" }] };
}

/**
 * Gives a cabinet one of each thing that has an id. The tenancy test finds their ids in the database,
 * so a new kind of thing needs only a line here.
 */
export async function furnish(
  { api }: TestCabinet,
  { marker: name, secret, remote }: Furnishing,
): Promise<void> {
  async function runUntil(status: string, document: Json): Promise<string> {
    const { id, url } = await api.publish(document, `${name} ${status}`);
    const { body } = await callHook(url, { customer: name });
    await until(async () => (await api.get(`/runs/${body.run}`)).status === status);
    return id;
  }

  await api.patch("/cabinet", { name });
  const pipeline = await runUntil(
    "failed",
    documentOf({ url: remote, auth: "bearer", token: secret, retries: 0 }, "webhook_action"),
  );
  const approval = documentOf({ question: name }, "approval", [{ id: "done", type: "respond", config: {} }]);
  await runUntil("waiting", {
    ...approval,
    links: [...approval.links, { from: "step", output: "approved", to: "done" }],
  });
  const portals = portalsOf(api);
  const sender = await portals.bot(drawSend({ port: name }));
  await portals.connect(sender, await portals.bot(drawReceive({ port: name })), name);
  await sender.call({ text: name });
  const base = await api.post(`/pipelines/${pipeline}/knowledge-bases`, { name });
  await api.post(`/knowledge-bases/${base.id}/files`, { name, text: `sample ${name}` });
  const receivers = [
    { id: "chat", kind: "chat", config: { title: name } },
    { id: "bot", kind: "telegram", config: { bot_token: `${name}:${secret}` } },
  ];
  const talking = await api.publish(documentOf({ text: name }, "channel", [], receivers), `${name} chat`);
  await callHook(talking.url, { text: name });
  // The bot's row changes by itself until its token has been found wanting.
  await until(async () => (await api.get(`/pipelines/${talking.id}/bots`)).items[0]?.status === "failed");
  await api.post("/invitations", { email: `${name}@example.com`, role: "viewer" });
  const model = await api.post("/models", {
    name,
    provider: "openai-compatible",
    baseUrl: remote,
    apiKey: secret,
    model: name,
  });
  await api.post(`/pipelines/${pipeline}/proposals`, { title: name, description: name, edits });
  const asked = await api.post(`/pipelines/${pipeline}/change-requests`, { model: model.id, text: name });
  await until(async () => (await api.get(`/change-requests/${asked.id}`)).status === "failed");
  await api.post("/roles", { name, text: name });
  await api.post(`/pipelines/${pipeline}/missions`, { name, text: name });
  await api.post("/credentials", { name, kind: "bearer", origin: remote, secret });
}

/** Inputs that can't be made up from a schema: by a field's name, or by a procedure's path (with none, the test's name). */
export function givenInputs({ remote }: Furnishing) {
  const byField: Record<string, unknown> = {
    document: documentOf({}, "respond"),
    email: "someone@example.com",
    origin: remote,
    url: remote,
    baseUrl: remote,
  };
  const byProcedure: Record<string, object> = {
    "POST /pipelines/:id/proposals": { edits },
    "pipelines.replaceUrl": { receiver: "hook" },
    "MCP propose_change": { edits },
  };
  return { byField, byProcedure };
}
