import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { db } from "@/db/client";
import { exportedColumns } from "@/server/cabinets/exported-columns";
import { renameCabinet } from "@/server/cabinets/rename";
import { host } from "@/server/runtime/host";
import { useBackend } from "@/tests/support/backend";
import { hookDocument } from "@/tests/support/hooks";
import { addMember } from "@/tests/support/people";
import { callHook, type Reply } from "@/tests/support/rest";
import { startRemote } from "@/tests/support/stand-ins/remote";
import { furnish } from "@/tests/support/tenancy/furnish";

const backend = useBackend();
const SECRET = "never-shown-4f1c9a7e";

async function furnished(marker: string) {
  const cabinet = await backend.createCabinet();
  const remote = await startRemote(() => ({ status: 400, body: {} }));
  await furnish(cabinet, { marker, secret: SECRET, remote: remote.url });
  await remote.close();
  return cabinet;
}

async function column(query: string): Promise<string[]> {
  const { rows } = await db().execute(query);
  return rows.map((row) => String(Object.values(row)[0]));
}

async function tablesWithRowsOf(cabinetId: string): Promise<string[]> {
  const tables = await column(
    "select table_name from information_schema.columns where column_name = 'cabinet_id'",
  );
  const selects = tables.map(
    (table) => `select '${table}' from "${table}" where cabinet_id = '${cabinetId}'`,
  );
  return column(selects.join(" union "));
}

test("an export holds every table of the cabinet, and nothing secret or another's", async () => {
  const [{ api, id, email }] = await Promise.all([furnished("mine"), furnished("theirs")]);
  const { text, body, headers } = await api.request("GET", "/cabinet/export");

  expect(headers.get("content-disposition")).toMatch(/^attachment; filename="portico-.*\.json"$/);
  expect(body).toMatchObject({ cabinet: { id, name: "mine" }, members: [{ email, role: "owner" }] });
  const filled = Object.keys(body.tables).filter((table) => body.tables[table].length > 0);
  expect(filled.sort()).toEqual((await tablesWithRowsOf(id)).sort());

  const guarded =
    await column(`select sealed from secrets union select sealed from credentials union select sealed from models
    union select token_hash from api_keys union select token_hash from invitations
    union select token from endpoints union select password_hash from users`);
  expect([SECRET, "theirs", ...guarded].filter((value) => text.includes(value))).toEqual([]);
  expect((await api.request("POST", "/pipelines", body.pipelines[0])).status).toBe(200);
});

test("an export gives the columns that it lists, in several fetches, and no new one", async () => {
  const { api, id } = await backend.createCabinet();
  await db().execute("alter table usage add column pin text default 'hidden'");
  await db().execute(
    sql`insert into usage (cabinet_id, month, runs)
      select ${id}, '2000-01-01'::date + n * interval '1 month', n from generate_series(1, 45) n`,
  );
  const { text, body } = await api.request("GET", "/cabinet/export");
  await db().execute("alter table usage drop column pin");
  expect(body.tables.usage).toHaveLength(45);
  expect(text).not.toContain("hidden");
});

test("deleting takes the cabinet's name, leaves no row of it, and touches no other", async () => {
  const [doomed, kept] = await Promise.all([furnished("doomed"), furnished("kept")]);
  const { url } = await doomed.api.publish(hookDocument({}));
  expect((await callHook(url)).status).toBe(202);
  const keptTables = await tablesWithRowsOf(kept.id);

  expect((await doomed.api.request("DELETE", "/cabinet", { name: "kept" })).status).toBe(422);
  expect((await doomed.api.request("DELETE", "/cabinet", { name: "doomed" })).status).toBe(200);

  expect(await tablesWithRowsOf(doomed.id)).toEqual([]);
  expect((await callHook(url)).status).toBe(404);
  expect((await doomed.api.request("GET", "/cabinet")).status).toBe(401);
  expect((await tablesWithRowsOf(kept.id)).sort()).toEqual(keptTables.sort());
});

test("a run that is in a call when its cabinet is deleted makes no further call", async () => {
  const { api } = await backend.createCabinet();
  const { name } = await api.get("/cabinet");
  let deleted: Reply | undefined;
  const remote = await startRemote(async () => {
    deleted = await api.request("DELETE", "/cabinet", { name });
    return { body: {} };
  });
  const call: [string, object] = ["webhook_action", { url: remote.url }];
  const { run } = (await callHook((await api.publish(hookDocument({}, call, call))).url)).body;

  await expect.poll(() => deleted?.status).toBe(200);
  await expect.poll(() => host().walkers.has(run)).toBe(false);
  expect(remote.requests).toHaveLength(1);
  await remote.close();
});

test("the audit log filters by action, person, channel, name and time, and pages", async () => {
  const { api, actor } = await backend.createCabinet();
  const { actor: admin } = await addMember(actor, "admin");
  await renameCabinet(admin, { name: "Shop" });
  await api.publish(hookDocument({}), "100% refunds");
  const actions = async (query: Record<string, string>) => {
    const { items } = await api.get(`/audit-log?${new URLSearchParams(query)}`);
    return items.map(({ action }: { action: string }) => action);
  };

  const ofPipeline = ["pipeline.publish", "pipeline.create"];
  expect(await actions({ action: "pipeline" })).toEqual(ofPipeline);
  expect(await actions({ via: "api_key" })).toEqual(ofPipeline);
  expect(await actions({ search: "% REF" })).toEqual(ofPipeline);
  expect(await actions({ user: admin.userId })).toEqual(["cabinet.rename", "cabinet.join"]);
  expect(await actions({ from: "2999-01-01T00:00:00Z" })).toEqual([]);
  expect(await actions({ to: "2000-01-01T00:00:00Z" })).toEqual([]);

  const { next } = await api.get("/audit-log?limit=2");
  expect(await actions({ cursor: next, limit: "1" })).toEqual(["cabinet.rename"]);
});

test("no column is missing from an export by oversight", async () => {
  const columns = await column(`select table_name || '.' || column_name from information_schema.columns
    where table_name in (select table_name from information_schema.columns where column_name = 'cabinet_id')`);
  const exported = Object.entries(exportedColumns).flatMap(([table, names]) =>
    names.map((name) => `${table}.${name}`),
  );
  const left = columns.filter((name) => !exported.includes(name));
  expect(left.sort(), "List a new column in exported-columns.ts, or here if it must stay behind.").toEqual([
    "api_keys.token_hash",
    "bots.sealed_token",
    "bots.token_hash",
    "credentials.sealed",
    "endpoints.token",
    "held_messages.token",
    "invitations.token_hash",
    "models.sealed",
    "secrets.sealed",
    "versions.secret_places",
  ]);
});
