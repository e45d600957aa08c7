import { eq } from "drizzle-orm";
import { beforeAll, expect, test } from "vitest";
import { db } from "@/db/client";
import { supportGrants } from "@/db/schema/support";
import { actorIn } from "@/server/access/enter";
import { grantStaff } from "@/server/accounts/operator/set-staff";
import { getRun } from "@/server/runs/get";
import { listRuns } from "@/server/runs/list";
import { replayRun } from "@/server/runs/replay";
import { findForSupport } from "@/server/support/staff/find";
import { listSupportCabinets } from "@/server/support/staff/list-cabinets";
import { requestSupportAccess } from "@/server/support/staff/request-access";
import { useBackend } from "@/tests/support/backend";
import { hookDocument } from "@/tests/support/hooks";
import { addMember, enter, newPerson, signedIn } from "@/tests/support/people";
import { callHook } from "@/tests/support/rest";
import { startMailServer, type MailServer } from "@/tests/support/stand-ins/mail";

const backend = useBackend();
let mail: MailServer;

beforeAll(async () => {
  mail = await startMailServer();
  backend.configure(mail.settings);
  return mail.close;
});

async function supportCase() {
  const cabinet = await backend.createCabinet();
  const pipeline = await cabinet.api.publish(hookDocument({}));
  const run: string = (await callHook(pipeline.url)).body.run;
  const { id, email } = await newPerson();
  await grantStaff({ email });
  return { ...cabinet, pipeline, run, staff: await signedIn(id) };
}

test("with no grant, staff learn only a run's cabinet, and their request reaches its admins", async () => {
  const { api, actor, id, email, run, staff } = await supportCase();
  const builder = await addMember(actor, "builder");
  expect(await findForSupport(staff, { id: run })).toEqual({
    run,
    cabinet: { id, grant: null, requested: false },
  });

  await requestSupportAccess(staff, { cabinet: id, reason: "A refund failed" });
  expect(await listSupportCabinets(staff, {})).toContainEqual({ id, grant: null, requested: true });
  expect((await api.get("/support-access")).requests).toMatchObject([{ email: staff.email }]);
  expect(mail.mailTo(email).at(-1)?.text).toContain("A refund failed");
  expect(mail.mailTo(builder.person.email).at(-1)?.text).not.toContain("A refund failed");

  await api.delete("/support-access/requests");
  expect((await findForSupport(staff, { id })).cabinet.requested).toBe(false);
  expect(await actorIn(staff, id)).toBeUndefined();
});

test("a grant admits only staff, and only until it expires or is revoked", async () => {
  const { api, id, staff } = await supportCase();
  await api.put("/support-access", { minutes: 5 });
  expect(await actorIn(staff, id)).toMatchObject({ support: { realReplays: false, closedCanvases: false } });
  expect(await actorIn(await newPerson(), id)).toBeUndefined();

  await db().update(supportGrants).set({ expiresAt: new Date() }).where(eq(supportGrants.cabinetId, id));
  expect(await actorIn(staff, id)).toBeUndefined();
  expect((await findForSupport(staff, { id })).cabinet.grant).toBeNull();

  await api.put("/support-access", { minutes: 5 });
  await api.delete("/support-access");
  expect(await actorIn(staff, id)).toBeUndefined();
});

test("a replay is real only if the grant allows it, and each look and replay is audited once", async () => {
  const { api, id, run, staff } = await supportCase();
  await api.put("/support-access", { minutes: 5 });
  const actor = await enter(staff, id);
  await listRuns(actor, {});
  await getRun(actor, { id: run });
  await getRun(actor, { id: run });
  await replayRun(actor, { id: run, mode: "simulation" });
  await expect(replayRun(actor, { id: run, mode: "real" })).rejects.toThrow("simulated replays only");

  await api.put("/support-access", { minutes: 5, realReplays: true });
  await replayRun(await enter(staff, id), { id: run, mode: "real" });
  expect((await api.get("/audit-log?via=support")).items).toMatchObject([
    { actor: staff.email, action: "run.replay", detail: { mode: "real", of: run } },
    { action: "run.replay", detail: { mode: "simulation" } },
    { action: "run.view", subjectId: run },
    { action: "run.list" },
  ]);
});

test("a closed canvas's runs stay hidden unless the grant includes them", async () => {
  const { api, id, pipeline, run, staff } = await supportCase();
  await api.put(`/pipelines/${pipeline.id}/access`, { closed: true, members: [] });
  await api.put("/support-access", { minutes: 5 });
  await expect(getRun(await enter(staff, id), { id: run })).rejects.toMatchObject({ kind: "not_found" });
  expect((await listRuns(await enter(staff, id), {})).items).toEqual([]);

  await api.put("/support-access", { minutes: 5, closedCanvases: true });
  expect(await getRun(await enter(staff, id), { id: run })).toMatchObject({ id: run });
});
