import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { acceptProposal } from "@/server/proposals/accept";
import { getProposal } from "@/server/proposals/get";
import { listProposals } from "@/server/proposals/list";
import { useBackend } from "@/tests/support/backend";
import { chain, respond, start, webhook } from "@/tests/support/chains";
import { addMember } from "@/tests/support/people";
import { addCall, change, ordersDocument, threshold } from "@/tests/support/proposals";
import { callHook, restClient, type Json, type RestClient } from "@/tests/support/rest";
import { startRemote } from "@/tests/support/stand-ins/remote";

const backend = useBackend();
let api: RestClient;
beforeAll(async () => {
  ({ api } = await backend.createCabinet());
});

async function pipelineOf(document: Json = ordersDocument()) {
  const { id, url } = await api.publish(document);
  const path = `/pipelines/${id}`;
  const offer = (body: object) => api.request("POST", `${path}/proposals`, { title: "A change", ...body });
  return {
    id,
    url,
    path,
    offer,
    read: () => api.get(path),
    propose: (...edits: object[]) => api.post(`${path}/proposals`, { title: "A change", edits }),
    async refusalOf(body: object): Promise<string> {
      const { status, body: answer, text } = await offer(body);
      expect(status, text).toBe(422);
      expect((await api.get(`${path}/proposals?decided=false`)).items).toEqual([]);
      return answer.error.message;
    },
    async edit(mutate: (document: Json) => void) {
      const { document, revision } = await api.get(path);
      mutate(document);
      await api.put(`${path}/draft`, { document, revision });
    },
  };
}

const decide = (id: string, verb: string, body = {}) => api.request("POST", `/proposals/${id}/${verb}`, body);

test("accepting changes the draft only, once, and is audited", async () => {
  const pipeline = await pipelineOf();
  const proposal = await pipeline.propose(threshold("exchange.total > 500"));
  expect(proposal).toMatchObject({
    status: "open",
    problems: [],
    diff: { nodes: { changed: [{ id: "size" }] } },
  });
  expect(await pipeline.read()).toMatchObject({ unpublished: false });

  const replies = await Promise.all([decide(proposal.id, "accept"), decide(proposal.id, "accept")]);
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 409]);
  const { document, version, unpublished } = await pipeline.read();
  expect([document.nodes[2].config.routes[0].when, version, unpublished]).toEqual([
    "exchange.total > 500",
    1,
    true,
  ]);
  expect((await callHook(pipeline.url, { total: 200 })).body).toEqual({ review: true });
  expect((await api.get("/audit-log")).items[0].action).toBe("proposal.accept");
});

test("a rejected proposal keeps its reason, and can't be accepted", async () => {
  const pipeline = await pipelineOf();
  const { id } = await pipeline.propose(threshold("true"));
  await decide(id, "reject", { reason: "Too wide" });
  expect(await api.get(`/proposals/${id}`)).toMatchObject({ status: "rejected", reason: "Too wide" });
  expect((await decide(id, "accept")).body.error.code).toBe("decided");
});

test("an outdated proposal can't overwrite newer work, and is carried over unless they overlap", async () => {
  const pipeline = await pipelineOf();
  const apart = await pipeline.propose(threshold("exchange.total > 500"));
  const overlapping = await pipeline.propose(change("review", { status: 202 }));
  await pipeline.edit((document) => (document.nodes[3].config.body = "newer"));

  const { items } = await api.get(`${pipeline.path}/proposals`);
  expect(items.map(({ status }: Json) => status)).toEqual(["outdated", "outdated"]);
  expect((await decide(apart.id, "accept")).body.error.code).toBe("outdated");
  expect((await decide(overlapping.id, "update")).body.error.message).toContain('both changed "review"');

  expect((await decide(apart.id, "update")).body.status).toBe("open");
  await decide(apart.id, "accept");
  const { nodes } = (await pipeline.read()).document;
  expect([nodes[2].config.routes[0].when, nodes[3].config]).toEqual([
    "exchange.total > 500",
    { body: "newer" },
  ]);
});

test("moving a node outdates nothing, and accepting leaves it where it is", async () => {
  const pipeline = await pipelineOf();
  const { id } = await pipeline.propose(threshold("true"));
  await pipeline.edit((document) => (document.nodes[2].position = { x: 7, y: 9 }));
  expect((await decide(id, "accept")).status).toBe(200);
  expect((await pipeline.read()).document.nodes[2].position).toEqual({ x: 7, y: 9 });
});

test("a whole document has to name the revision that it was made on", async () => {
  const pipeline = await pipelineOf();
  const document = chain(start(), respond(9007199254740993n));
  expect(await pipeline.refusalOf({ document })).toContain("Give `revision`");
  expect((await pipeline.offer({ document, revision: 0 })).status).toBe(409);
  const { body } = await pipeline.offer({ document, revision: 1 });
  expect(body.document.nodes[1].config.body).toBe(9007199254740993n);
});

test("a bad change is refused with its fix, and one with problems only when strict", async () => {
  const pipeline = await pipelineOf();
  const refusal = (edit: object) => pipeline.refusalOf({ edits: [edit] });
  expect(await refusal(addCall("call", { url: "https://example.com", method: "FETCH" }))).toMatch(
    /FETCH.*GET, POST/,
  );
  expect(await refusal({ op: "add", node: { id: "a", type: "filtr" } })).toContain('Use "filter"');
  expect(await refusal(change("sise", {}))).toContain('The nearest is "size"');
  expect(await refusal(threshold("exchange.total > 100"))).toContain("changes nothing");

  const edits = [threshold("exchange.totl > 1")];
  expect(await pipeline.refusalOf({ edits, strict: true })).toContain("exchange.total");
  expect((await pipeline.offer({ edits })).body.problems).toMatchObject([{ code: "unknown_key" }]);
});

test("a key of scope propose proposes and decides nothing, and one of scope read can't propose", async () => {
  const pipeline = await pipelineOf();
  const keyOf = async (scope: string) =>
    restClient(backend.url, (await api.post("/api-keys", { name: `${scope} key`, scope })).key);
  const [proposer, reader] = [await keyOf("propose"), await keyOf("read")];
  const body = { title: "Wider", edits: [threshold("true")] };

  expect((await reader.request("POST", `${pipeline.path}/proposals`, body)).status).toBe(403);
  const { id, via } = await proposer.post(`${pipeline.path}/proposals`, body);
  expect(via).toBe("propose key");
  for (const verb of ["accept", "reject", "update"]) {
    expect((await proposer.request("POST", `/proposals/${id}/${verb}`)).status).toBe(403);
  }
});

test("the proposals of a closed canvas are hidden from those who may not open it", async () => {
  const { api, actor } = await backend.createCabinet();
  const { id: pipeline } = await api.publish(ordersDocument());
  const { id } = await api.post(`/pipelines/${pipeline}/proposals`, {
    title: "Wider",
    edits: [threshold("true")],
  });
  const { actor: builder } = await addMember(actor, "builder");
  expect((await listProposals(builder, {})).items).toHaveLength(1);

  await api.put(`/pipelines/${pipeline}/access`, { closed: true, members: [] });
  expect((await listProposals(builder, {})).items).toEqual([]);
  await expect(getProposal(builder, { id })).rejects.toThrow("no such proposal");
  await expect(acceptProposal(builder, { id })).rejects.toThrow("no such proposal");
});

describe("secrets", () => {
  const HOME = "https://api.example.com";
  const guarded = { url: `${HOME}/orders`, auth: "bearer", token: "the-saved-token" };
  const callNode = (config: object) => ({ id: "call", type: "webhook_action", config });
  const calling = (config: object = guarded) =>
    pipelineOf(chain(start(webhook({ hmac_secret: "the-hmac-secret" })), callNode(config)));

  test.each([
    ["set one", change("call", { token: "another" }), "can't set"],
    ["set one on a new node", addCall("new", guarded), "can't set"],
    ["delete one", change("call", { token: null }), "can't delete"],
    ["unset one", { op: "change", id: "start", unset: ["receivers.0.config.hmac_secret"] }, "can't delete"],
    ["rename its receiver", change("start", { "receivers.0.id": "open" }), "would lose"],
    ["change its host", change("call", { url: "https://example.net/orders" }), "anywhere else"],
    ["change its scheme", change("call", { url: "http://api.example.com/orders" }), "anywhere else"],
    ["template its host", change("call", { url: "https://{{ input.body.host }}/" }), "anywhere else"],
    ["extend its host", change("call", { url: `${HOME}{{ input.body.more }}` }), "anywhere else"],
  ])("a proposal can't %s", async (_, edit, said) => {
    expect(await (await calling()).refusalOf({ edits: [edit] })).toContain(said);
  });

  test("a receiver doesn't lose its secret to a Start with another id", async () => {
    const pipeline = await calling();
    const document = chain({ ...start(), id: "begin" }, callNode({ ...guarded, token: "" }));
    expect(await pipeline.refusalOf({ document, revision: 1 })).toContain("would lose");
  });

  test("a new node with an old id doesn't get the old secret", async () => {
    const pipeline = await calling();
    await pipeline.edit((document) => Object.assign(document, chain(document.nodes[0])));
    const { id, problems } = await pipeline.propose(addCall("call", { ...guarded, token: { saved: true } }));
    expect(problems).toMatchObject([{ code: "unconfigured", field: "token" }]);
    await decide(id, "accept");
    expect((await pipeline.read()).document.nodes[1].config.token).toBeUndefined();
  });

  test.each([
    ["switched off", { auth: "none" }, { auth: "bearer" }],
    ["saved for an earlier host", { url: "https://example.net/" }, { url: guarded.url }],
  ])("a secret that is %s isn't put back to use", async (_, byPerson, byProposal) => {
    const pipeline = await calling();
    await pipeline.edit((document) => Object.assign(document.nodes[1].config, byPerson));
    expect(await pipeline.refusalOf({ edits: [change("call", byProposal)] })).toContain("saved earlier");
  });

  test("a secret that was saved after the proposal was made is protected too", async () => {
    const pipeline = await pipelineOf(chain(start(), respond("ok")));
    const { id } = await pipeline.propose(change("start", { "receivers.0.id": "renamed" }));
    await pipeline.edit((document) => (document.nodes[0].config.receivers[0].config.hmac_secret = "late"));
    expect((await decide(id, "accept")).body.error.message).toContain("would lose");
  });

  test("a sub-pipeline's secret doesn't follow the reference to another pipeline", async () => {
    const callee = () => pipelineOf(chain(start({ id: "in", kind: "subpipeline" }), respond("ok")));
    const [first, second] = [await callee(), await callee()];
    const node = { id: "sub", type: "subpipeline", config: { pipeline: first.id, secret: "shared" } };
    const pipeline = await pipelineOf(chain(start(), node));
    expect(await pipeline.refusalOf({ edits: [change("sub", { pipeline: second.id })] })).toContain(
      "anywhere else",
    );
  });

  test("a credential goes only where the draft already sends it, and the reviewer is told", async () => {
    const make = async (fields: object) => (await api.post("/credentials", { name: "Shop", ...fields })).id;
    const bearer = { kind: "bearer", origin: HOME, secret: "the-credential" };
    const [used, unused] = [await make(bearer), await make({ ...bearer, name: "Other" })];
    const secretUrl = await make({ name: "Chat", kind: "url", secret: "https://example.com/hook/abcdefgh" });
    const pipeline = await calling({ url: guarded.url, credential: used });

    for (const edit of [
      addCall("new", { url: guarded.url, credential: unused }),
      addCall("new", { destination: "secret_url", secret_url: secretUrl }),
      change("call", { url: "https://example.net/" }),
      change("call", { url: "{{ input.body.url }}" }),
    ]) {
      expect(await pipeline.refusalOf({ edits: [edit] })).toContain("sends a credential");
    }
    const { cautions } = await pipeline.propose(addCall("new", { url: `${HOME}/refunds`, credential: used }));
    expect(cautions).toEqual([{ node: "new", message: "This makes it use a saved credential." }]);
  });

  test("an accepted change on the same origin keeps the secret", async () => {
    const remote = await startRemote(() => ({ body: {} }));
    onTestFinished(() => remote.close());
    const pipeline = await pipelineOf(chain(start(), callNode({ ...guarded, url: `${remote.url}/old` })));
    const { id, cautions } = await pipeline.propose(change("call", { url: `${remote.url}/new` }));
    expect(cautions).toMatchObject([{ node: "call" }]);

    await decide(id, "accept");
    await api.post(`${pipeline.path}/publish`, { message: "Accepted" });
    await callHook(pipeline.url);
    expect(remote.requests).toMatchObject([
      { path: "/new", headers: { authorization: "Bearer the-saved-token" } },
    ]);
  });
});
