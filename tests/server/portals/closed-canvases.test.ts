import { beforeAll, expect, test } from "vitest";
import { db } from "@/db/client";
import type { Actor } from "@/server/access/actor";
import { routes } from "@/server/api/rest/routes";
import { setPlan } from "@/server/billing/set-plan";
import { createApiKey } from "@/server/cabinets/api-keys/create";
import type { ValueObject } from "@/server/expressions/value";
import { getPipeline } from "@/server/pipelines/get";
import { useBackend } from "@/tests/support/backend";
import { documentOf, draw, drawSet } from "@/tests/support/documents";
import { addMember } from "@/tests/support/people";
import {
  botDocument,
  drawAsk,
  drawChoice,
  drawReceive,
  drawReply,
  drawSend,
  PORT,
  portalsOf,
  type Portals,
} from "@/tests/support/portals";
import { restClient, type Json, type Reply, type RestClient } from "@/tests/support/rest";
import { drawReceiver, drawRespond, until } from "@/tests/support/runs";
import { givenInputs } from "@/tests/support/tenancy/furnish";
import { planInputs, type Input } from "@/tests/support/tenancy/inputs";
import type { Thing } from "@/tests/support/tenancy/rows";

const backend = useBackend();

/** Is in everything that the closed canvas holds, and in nothing that it answers. */
const INSIDE = "kept_inside";

interface Member extends Portals {
  actor: Actor;
}

let owner: Member, insider: Member, outsider: Member;
let brain: Json,
  bot: Awaited<ReturnType<Portals["bot"]>>,
  desk: Json,
  listener: Json,
  role: Json,
  route: string;

/** Only an admin can make a key, so this builder used to be one. */
async function newBuilder(): Promise<Member> {
  const { actor } = await addMember(owner.actor, "admin");
  const { key } = await createApiKey(actor, { name: "Key", scope: "full" });
  await owner.api.patch(`/members/${actor.userId}`, { role: "builder" });
  return { ...portalsOf(restClient(backend.url, key)), actor: { ...actor, role: "builder" } };
}

/** Does what the text says: answers, fails, waits in the Inbox, or sends its role out. */
function brainDocument(roleId: string) {
  const routes = ["fail", "wait", "role"].map((name) => ({ name, when: `exchange.asked == '${name}'` }));
  const send = drawSend({ port: "persona", data_type: "prompt", text: "{{ exchange.role }}" });
  const choice = draw(
    "choose",
    "router",
    { routes },
    {
      fail: drawSet(`${INSIDE}_node`, { n: `{{ int('${INSIDE}' + exchange.asked) }}` }),
      wait: draw("gate", "approval", { question: INSIDE }, { approved: drawRespond(1, "approved") }),
      role: draw("role", "role", { role: roleId, output: "exchange.role" }, { next: send }),
      otherwise: drawReply("42"),
    },
  );
  const receivers: ValueObject[] = [
    { id: "door", kind: "portal", config: { port: PORT } },
    { id: "call", kind: "subpipeline", config: {} },
    { id: "hook", kind: "webhook", config: { shape: { type: "object", description: INSIDE } } },
  ];
  const asked = "{{ has(input.text) ? input.text : 'fail' }}";
  return documentOf(
    draw("start", "start", { receivers }, { next: drawSet("read", { asked, note: INSIDE }, choice) }),
  );
}

beforeAll(async () => {
  const { api, actor } = await backend.createCabinet();
  owner = { ...portalsOf(api), actor };
  [insider, outsider] = [await newBuilder(), await newBuilder()];

  brain = await insider.api.post("/pipelines", { name: "Brain" });
  await insider.api.put(`/pipelines/${brain.id}/access`, { closed: true, members: [insider.actor.userId] });
  role = await insider.api.post("/roles", { name: INSIDE, text: INSIDE, privateTo: brain.id });
  await insider.api.post(`/pipelines/${brain.id}/missions`, { name: INSIDE, text: INSIDE });
  await insider.save(brain, brainDocument(role.id));
  await insider.api.post(`/pipelines/${brain.id}/publish`, { message: INSIDE });

  const call = draw(
    "call",
    "subpipeline",
    { pipeline: brain.id },
    { error: drawRespond("{{ exchange.error }}", "refused") },
  );
  bot = await owner.bot(drawChoice({ ask: drawAsk(), send: drawSend(), call }));
  route = await insider.connect(bot, brain);
  desk = await insider.bot(drawReceive({ port: "persona", data_type: "prompt" }));
  await insider.api.put(`/pipelines/${desk.id}/access`, { closed: true, members: [insider.actor.userId] });
  await insider.connect(brain, desk, "persona");
  listener = await outsider.api.publish(
    documentOf(drawReceiver("failure", {}, drawRespond("{{ input.body }}"))),
  );

  for (const text of ["wait", "role", "fail"]) await bot.call({ do: "send", text });
  await until(async () => (await insider.api.get("/approvals")).items.length === 1);
  await until(async () => (await insider.mirror(desk, "persona")).waiting === 1);
});

async function thingsWhere(
  condition: (columns: string[], table: string) => string | undefined,
): Promise<Thing[]> {
  const { $client: client } = db();
  const { rows: tables } = await client.query(`
    select table_name as table, array_agg(column_name::text) as columns from information_schema.columns
    where table_schema = 'public' group by table_name having array['id', 'cabinet_id'] <@ array_agg(column_name::text)`);
  const things: Thing[] = [];
  for (const { table, columns } of tables) {
    const where = condition(columns, table);
    const { rows } = where ? await client.query(`select id from ${table} where ${where}`) : { rows: [] };
    things.push(...rows.map(({ id }) => ({ table, id })));
  }
  return things;
}

/** Calls each of these REST routes with each of these things. The tenancy test tries tRPC, MCP and pages. */
async function sweep(api: RestClient, chosen: typeof routes, things: Thing[]) {
  const { byField } = givenInputs({ marker: "", secret: "", remote: "https://example.com" });
  const replies: { call: string; namesAThing: boolean; reply: Reply }[] = [];
  for (const { method, path, useCase } of chosen) {
    const { ids, candidates } = planInputs(useCase.input, "", things, byField);
    const inputs: Input[] = ids.some(({ required }) => required)
      ? candidates
      : [...candidates, ...planInputs(useCase.input, "", [], byField).candidates];
    for (const input of inputs) {
      const address = path.replaceAll(/:(\w+)/g, (_, name) => String(input[name]));
      const rest = Object.entries(input).filter(([name]) => !path.includes(`:${name}`));
      const query = new URLSearchParams(rest.map(([name, value]) => [name, String(value)]));
      const reply = await (method === "GET"
        ? api.request(method, `${address}?${query}`)
        : api.request(method, address, Object.fromEntries(rest)));
      replies.push({ call: `${method} ${path}`, namesAThing: ids.some(({ required }) => required), reply });
    }
  }
  return replies;
}

test("an outsider gets its answers, and of its failures only that they happened", async () => {
  expect(await bot.call({ do: "ask", text: "tea" })).toBe("42");
  const heard = [await bot.call({ do: "ask", text: "fail" }), await bot.call({ do: "call" })];
  const [report] = await until(async () => {
    const reports = await outsider.list(listener.id);
    return reports.length === 3 && reports.every(({ endedAt }) => endedAt) && reports;
  });
  heard.push((await outsider.read(report.id)).output.error);

  for (const { message } of heard) expect(message).toContain('The closed canvas "Brain" failed.');
  expect(JSON.stringify(heard)).not.toContain(INSIDE);
  const failed = (await insider.list(brain.id)).filter(({ status }) => status === "failed");
  for (const { error } of failed) expect(error.message).toContain(INSIDE);
});

test("nothing that an outsider can read, with any id in the cabinet, comes from inside it", async () => {
  const reads = routes.filter(({ method }) => method === "GET");
  const everything = await thingsWhere((_, table) => (table === "audit_entries" ? undefined : "true"));
  const revealing = async ({ api }: Member, things: Thing[]) => {
    const replies = await sweep(api, reads, things);
    return [...new Set(replies.filter(({ reply }) => reply.text.includes(INSIDE)).map(({ call }) => call))];
  };
  expect(await revealing(outsider, everything)).toEqual([]);

  const few = everything.filter(({ table }) => table === "pipelines" || table === "mirrors");
  expect(await revealing(insider, few)).toEqual(
    expect.arrayContaining([
      "GET /pipelines/:id/export",
      "GET /pipelines/:id/versions/:version",
      "GET /mirrors/:id/messages",
      "GET /approvals",
      "GET /roles",
      "GET /runs",
    ]),
  );
}, 120_000);

test("no route of the API finds it, or anything of its own, for an outsider", async () => {
  const own = await thingsWhere((columns, table) => {
    if (table === "pipelines") return `id = '${brain.id}'`;
    if (table === "waitpoints") return `run_id in (select id from runs where pipeline_id = '${brain.id}')`;
    return columns.includes("pipeline_id") && table !== "mirrors" ? `pipeline_id = '${brain.id}'` : undefined;
  });
  const byTable = new Map(own.map((thing) => [thing.table, thing]));
  expect([...byTable.keys()]).toEqual(
    expect.arrayContaining(["pipelines", "versions", "runs", "waitpoints", "prompts"]),
  );

  const naming = routes.filter(({ path }) => path.includes(":"));
  const replies = await sweep(outsider.api, naming, [...byTable.values(), { table: "prompts", id: role.id }]);
  const answered = replies.filter(
    ({ reply }) => reply.status < 400 || reply.status === 409 || reply.text.includes(INSIDE),
  );
  expect(answered.map(({ call }) => call)).toEqual([]);
}, 120_000);

test("an outsider sees its mirrors and the fate of their own messages, with no way into its runs", async () => {
  expect(await outsider.mirror(brain)).toMatchObject({ pipelineName: "Brain", closed: true, opens: false });
  const [waiting] = await outsider.messages(brain);
  expect(waiting).toMatchObject({
    text: "wait",
    fate: "running",
    from: { run: expect.any(String) },
    to: { run: null },
  });
  expect(await outsider.messages(desk, "persona")).toMatchObject([{ text: null, from: { run: null } }]);
  expect((await outsider.api.get("/pipelines")).items.map(({ id }: Json) => id)).not.toContain(brain.id);
});

test("only those who open it can draw or remove its routes, deliver to it again, or add a call into it", async () => {
  const mine = await outsider.bot([drawSend(), drawReceive({ port: "persona", data_type: "prompt" })]);
  const failed = (await outsider.messages(brain)).find(({ fate }) => fate === "failed");
  for (const attempt of [
    () => outsider.connect(mine, brain),
    () => outsider.connect(brain, mine, "persona"),
    () => outsider.api.delete(`/routes/${route}`),
    () => outsider.api.post(`/messages/${failed.id}/deliver`),
  ]) {
    await expect(attempt()).rejects.toThrow(/403.*is a closed canvas/);
  }

  const stolen = draw("role", "role", { role: role.id, output: "exchange.role" });
  const { problems } = await outsider.save(
    mine,
    botDocument([draw("call", "subpipeline", { pipeline: brain.id }), stolen]),
  );
  expect(problems.map(({ code }: Json) => code)).toEqual(["missing_reference", "missing_reference"]);
  await outsider.api.post(`/pipelines/${bot.id}/publish`, {
    message: "A caller that was there can still be published",
  });
});

test("a copy is closed too, and its roles stay private", async () => {
  const copy = await insider.api.post(`/pipelines/${brain.id}/duplicate`);
  expect(copy.closed).toBe(true);
  expect((await outsider.api.request("GET", `/pipelines/${copy.id}`)).status).toBe(404);
  expect((await outsider.api.get("/roles")).items).toEqual([]);
  expect((await insider.api.post(`/pipelines/${copy.id}/validate`)).problems).toMatchObject([
    { code: "unrouted_port" },
  ]);
});

test("support staff open it only if their grant says so", async () => {
  const staff = (closedCanvases: boolean): Actor => ({
    ...outsider.actor,
    role: "viewer",
    support: { closedCanvases, realReplays: false, expiresAt: new Date(Date.now() + 60_000) },
  });
  await expect(getPipeline(staff(false), { id: brain.id })).rejects.toThrow("no such pipeline");
  expect(await getPipeline(staff(true), { id: brain.id })).toMatchObject({ name: "Brain" });
});

test("a shared role becomes private only if no other published pipeline uses it", async () => {
  const shared = await outsider.api.post("/roles", { name: "Shared", text: "Be brief." });
  const user = await outsider.bot(draw("role", "role", { role: shared.id, output: "exchange.role" }));
  const access = { closed: true, members: [insider.actor.userId], privateRoles: [role.id, shared.id] };
  await expect(insider.api.put(`/pipelines/${brain.id}/access`, access)).rejects.toThrow(/409.*Shared/);
  await outsider.api.delete(`/pipelines/${user.id}`);
  await insider.api.put(`/pipelines/${brain.id}/access`, access);
  expect((await outsider.api.get("/roles")).items).toEqual([]);
});

test("it stays closed after a downgrade, nobody locks themselves out, and opening it needs no plan", async () => {
  const path = `/pipelines/${brain.id}/access`;
  await owner.api.put(`/pipelines/${desk.id}/access`, { closed: true });
  await setPlan({ cabinet: owner.actor.cabinetId, plan: "free" });
  expect((await outsider.api.request("GET", path)).status).toBe(404);
  await expect(insider.api.put(path, { closed: true, members: [] })).rejects.toThrow("lock you out");
  await expect(owner.api.put(path, { closed: true, members: [brain.id] })).rejects.toThrow("no such member");

  await owner.api.put(path, { closed: true, members: [outsider.actor.userId] });
  expect((await insider.api.request("GET", path)).status).toBe(404);
  await outsider.api.put(path, { closed: false });
  expect(await insider.api.get(path)).toMatchObject({
    closed: false,
    roles: [{ private: false }, { private: false }],
  });
});
