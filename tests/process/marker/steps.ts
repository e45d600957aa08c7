import { createHmac } from "node:crypto";
import { expect } from "vitest";
import { credentialKinds } from "@/server/secrets/credential";
import type { startMessenger } from "@/tests/support/stand-ins/messenger";
import type { StandInModel } from "@/tests/support/stand-ins/model";
import type { Remote } from "@/tests/support/stand-ins/remote";
import type { startTelegram } from "@/tests/support/stand-ins/telegram";
import { agentPrompts } from "../../support/agent-pipelines";
import { chain, respond, start } from "../../support/chains";
import type { ToolAnswer } from "../../support/mcp-client";
import { callHook, type Json, type Reply } from "../../support/rest";
import { useChannels } from "./channels";
import { holdsMarker, MARKER } from "./marker";
import { plantedDocuments } from "./plant";
import { proposalSteps } from "./proposal-steps";

export interface Scene {
  /** REST. Like `trpc` and `keep`, it keeps the reply for the search. */
  rest(method: string, path: string, body?: unknown, status?: number): Promise<Json>;
  trpc(procedure: string, input: unknown): Promise<Reply>;
  /** MCP. */
  tool(name: string, input: unknown): Promise<ToolAnswer | undefined>;
  keep(where: string, reply: Reply): Reply;
  /** It answers with all that it was sent, in several spellings. Under /fail, with a 500. */
  echo: Remote;
  /** Its key is the marker. It calls every tool, and answers with their results and its key. */
  model: StandInModel;
  telegram: Awaited<ReturnType<typeof startTelegram>>;
  messenger: Awaited<ReturnType<typeof startMessenger>>;
  /** The published pipelines that use the marker. */
  pipelines: { id: string; name: string; document: Json; urls: string[] }[];
}

async function publish(scene: Scene, name: string, document: Json, beside = {}): Promise<string> {
  const { id } = await scene.rest("POST", "/pipelines", { name, document, ...agentPrompts, ...beside });
  const { receivers } = await scene.rest("POST", `/pipelines/${id}/publish`, { message: "Planted" });
  const urls = receivers.flatMap(({ kind, url }: Json) => (kind === "webhook" ? url : []));
  scene.pipelines.push({ id, name, document, urls });
  return id;
}

function echoing(config: object) {
  const call = {
    id: "call",
    type: "webhook_action",
    config: { ...config, retries: 0, output: "exchange.echo" },
  };
  return chain(start(), call, respond("{{ exchange.echo }}"));
}

/** In order. A feature that stores, sends or shows anything adds its step here. */
export const steps: Record<string, (scene: Scene) => Promise<void>> = {
  async "plant it in every secret field"(scene) {
    const receiver = { id: "call", kind: "subpipeline", config: { secret: MARKER } };
    const pipeline = await publish(scene, "Called", chain(start(receiver), respond("{{ input.body }}")));

    const { id: model } = await scene.rest("POST", "/models", scene.model.connection);
    const references = { pipeline, model, role: "role", mission: "mission" };

    for (const { name, document } of plantedDocuments({ url: scene.echo.url, references })) {
      const id = await publish(scene, name, document);
      expect(JSON.stringify(await scene.rest("GET", `/pipelines/${id}`)), name).toContain('{"saved":true}');
    }
    await publish(
      scene,
      "Failing call",
      echoing({ url: `${scene.echo.url}/fail`, auth: "bearer", token: MARKER }),
    );
  },

  async "plant it in every kind of credential"(scene) {
    const { url } = scene.echo;
    for (const kind of credentialKinds) {
      const secret = kind === "url" ? `${url}/hook/${encodeURIComponent(MARKER)}` : MARKER;
      const fields = { name: kind, kind, origin: url, username: "user", parameter: "key", secret };
      const { id } = await scene.rest("POST", "/credentials", fields);
      await scene.rest("PATCH", `/credentials/${id}`, { secret });
      await publish(
        scene,
        `${kind} credential`,
        echoing(kind === "url" ? { destination: "secret_url", secret_url: id } : { url, credential: id }),
      );
    }
  },

  async "plant it as a model's key, and have an agent read its pipeline"(scene) {
    const { rest, model, echo } = scene;
    const { id } = await rest("POST", "/models", model.connection);
    await rest("PATCH", `/models/${id}`, { apiKey: MARKER });
    expect((await rest("POST", "/models/test", { id })).answer).toContain("[secret]");
    await rest("POST", "/models/offered", { id });
    await rest("POST", "/models/test", { id, apiKey: `${MARKER}-wrong` }, 422);
    await rest("POST", "/models/test", { id, baseUrl: `${echo.url}/fail`, apiKey: MARKER }, 422);
    await rest("POST", "/models", { ...model.connection, baseUrl: `https://example.com?key=${MARKER}` }, 422);

    const reader = { kind: "read_pipeline", name: "read" };
    const server = { kind: "mcp", name: "server", url: `${echo.url}/fail`, auth: "bearer", token: MARKER };
    for (const tool of [reader, server]) {
      const config = {
        role: "role",
        mission: "mission",
        model: id,
        input: "Hi",
        output: "exchange.said",
        tools: [tool],
        retries: 0,
      };
      await publish(
        scene,
        `Agent with ${tool.kind}`,
        chain(start(), { id: "agent", type: "agent", config }, respond("{{ exchange.said }}")),
      );
    }
  },

  async "give an agent with that key some knowledge"(scene) {
    const { rest, model } = scene;
    const connection = await rest("POST", "/models", model.connection);
    const tools = [{ kind: "knowledge", name: "search", knowledge: "help" }];
    const config = {
      role: "role",
      mission: "mission",
      model: connection.id,
      input: "Hi",
      output: "exchange.said",
      tools,
    };
    const document = chain(start(), { id: "agent", type: "agent", config }, respond("{{ exchange.said }}"));
    const knowledge = [{ id: "help", name: "Help", files: [{ name: "Hours", text: "We open at nine." }] }];
    const id = await publish(scene, "Agent with knowledge", document, { knowledge });

    const [base] = (await rest("GET", `/pipelines/${id}/knowledge-bases`)).items;
    const [file] = (await rest("GET", `/knowledge-bases/${base.id}/files`)).items;
    await rest("GET", `/knowledge-files/${file.id}/passages`);
    await rest("GET", `/knowledge-bases/${base.id}/search?question=open`);
  },

  async "call every webhook, with it as the caller's credentials"({ pipelines, keep, echo }) {
    const signature = createHmac("sha256", MARKER).update("{}").digest("hex");
    for (const { name, urls } of pipelines) {
      for (const url of urls) {
        const headers = { authorization: `Bearer ${MARKER}`, cookie: `session=${MARKER}` };
        keep(name, await callHook(url, {}, { ...headers, "x-hub-signature-256": MARKER }));
        const signed = keep(name, await callHook(url, {}, { ...headers, "x-hub-signature-256": signature }));
        expect(signed.headers.has("portico-run"), name).toBe(true);
      }
    }
    expect(echo.requests.length).toBeGreaterThan(2 * credentialKinds.length);
    expect(echo.requests.filter((request) => !holdsMarker(JSON.stringify(request)))).toEqual([]);
  },

  async "pass an echo of it through a portal, there and back"({ rest, keep, echo }) {
    const portal = (action: string, text: string) => ({
      id: action,
      type: "portal",
      config: { port: "echo", action, text },
    });
    const config = { url: echo.url, auth: "bearer", token: MARKER, output: "exchange.echo" };
    const call = { id: "call", type: "webhook_action", config };
    const echoed = "Echo: {{ exchange.echo }}";
    const door = { id: "door", kind: "portal", config: { port: "echo" } };

    let url = "";
    for (const document of [
      chain(start(door), call, portal("reply", echoed)),
      chain(start(), call, portal("ask", echoed), respond("done")),
    ]) {
      const { id } = await rest("POST", "/pipelines", { name: "Portal", document });
      url = (await rest("POST", `/pipelines/${id}/publish`, { message: "Planted" })).receivers[0].url;
    }
    const [pair] = (await rest("GET", "/routes")).suggested;
    await rest("POST", "/routes", pair);
    expect(keep("Portal", await callHook(url)).status).toBe(200);
    expect((await rest("GET", `/mirrors/${pair.to}/messages`)).items).toMatchObject([{ fate: "answered" }]);
  },

  "use it in Telegram and Messenger, which quote it when they refuse": useChannels,

  async "replay, simulate, resume and test"({ pipelines, rest }) {
    const runs: Json[] = (await rest("GET", "/runs?limit=500")).items;
    for (const { id } of runs.filter((run) => run.status === "failed"))
      await rest("POST", `/runs/${id}/resume`);

    for (const { id } of pipelines) {
      const [latest] = (await rest("GET", `/pipelines/${id}/runs`)).items;
      await rest("POST", `/runs/${latest.id}/replay`, { mode: "real" });
      await rest("POST", `/runs/${latest.id}/replay`, { mode: "simulation" });
      await rest("POST", `/pipelines/${id}/test`, { payload: {}, mode: "real", version: "draft" });
    }
  },

  async "compare behaviour, on recorded answers and with live model calls"({ pipelines, rest }) {
    const tail = { id: "tail", type: "wait", config: { seconds: 1 } };
    for (const { id, name } of pipelines) {
      const { nodes, links } = (await rest("GET", `/pipelines/${id}`)).document;
      const reworded = nodes.map((node: Json) =>
        node.type === "agent" ? { ...node, config: { ...node.config, input: "Reworded" } } : node,
      );
      const document = { nodes: [...reworded, tail], links: [{ from: "start", to: "tail" }, ...links] };
      const { runs } = await rest("POST", `/pipelines/${id}/behaviour-diff`, { document, limit: 2 });
      expect(runs, name).not.toEqual([]);
      await rest("POST", `/runs/${runs[0].id}/compare`, { document, live: true });
    }
  },

  async "send it in writes that are refused"({ rest, trpc }) {
    const call = (config: object) =>
      chain(start(), {
        id: "call",
        type: "webhook_action",
        config: { url: "https://example.com", auth: "bearer", ...config },
      });
    const documents = [
      call({ token: MARKER, method: "FETCH" }),
      call({ tokn: MARKER }),
      call({ token: [MARKER] }),
      call({ token: MARKER, url: "{{ input.body }}" }),
      chain({ id: "start", type: "start", config: { receivers: { hmac_secret: MARKER } } }),
      chain(start({ id: "hook", kind: "webhok", config: { hmac_secret: MARKER } })),
      chain(start({ id: "hook", kind: "webhook", config: MARKER })),
      chain(start(), { id: "call", type: "webhook_action", token: MARKER }),
    ];
    for (const document of documents) {
      await rest("POST", "/pipelines", { name: "Refused", document }, 422);
      expect((await trpc("pipelines.create", { name: "Refused", document })).status).toBe(422);
    }
    await rest("POST", "/pipelines/import", { text: `{"token": ${MARKER}}` }, 422);
    await rest("POST", "/credentials", { name: "Refused", kind: "url", secret: MARKER }, 422);
  },

  async "save it under an unknown node type"({ rest }) {
    const document = chain(start(), {
      id: "odd",
      type: "from_the_future",
      config: { token: MARKER, tools: [{ password: MARKER }] },
    });
    await rest("POST", "/pipelines", { name: "Unknown type", document });
  },

  async "edit, validate, duplicate, import, load and republish"({ pipelines, rest, trpc }) {
    for (const { id, document } of pipelines) {
      const path = `/pipelines/${id}`;
      expect((await trpc("pipelines.saveDraft", { id, document, revision: 1 })).status).toBe(200);
      await rest("PUT", `${path}/draft`, { document, revision: 1 }, 409);
      await rest("POST", `${path}/validate`);
      await rest("POST", `${path}/versions/1/load`);
      await rest("POST", `${path}/versions/1/republish`, { message: "Again" });
      expect((await trpc("pipelines.get", { id })).status).toBe(200);
    }
    const [first] = pipelines;
    await rest("POST", `/pipelines/${first?.id}/duplicate`);
    await rest("POST", "/pipelines/import", { text: JSON.stringify(first?.document) });
  },

  ...proposalSteps,
};
