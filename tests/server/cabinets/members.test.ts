import { eq } from "drizzle-orm";
import { describe, expect, test } from "vitest";
import { db } from "@/db/client";
import { invitations } from "@/db/schema/cabinets";
import { actorIn } from "@/server/access/enter";
import { createApiKey } from "@/server/cabinets/api-keys/create";
import { acceptInvitation } from "@/server/cabinets/invitations/accept";
import { invite } from "@/server/cabinets/invitations/invite";
import { changeRole } from "@/server/cabinets/members/change-role";
import { leaveCabinet } from "@/server/cabinets/members/leave";
import { membersOf } from "@/server/cabinets/members/load";
import { removeMember } from "@/server/cabinets/members/remove";
import { useBackend } from "@/tests/support/backend";
import { addMember, enter, newEmail, newPerson, signedIn } from "@/tests/support/people";
import { restClient } from "@/tests/support/rest";
import { tokenOf } from "@/tests/support/stand-ins/mail";

const backend = useBackend();

test("each role reaches what it should, from its key's very next request", async () => {
  const { api, actor: owner } = await backend.createCabinet();
  const { person, actor } = await addMember(owner, "admin");
  const theirs = restClient(backend.url, (await createApiKey(actor, { name: "Script", scope: "full" })).key);
  const reach = async () => {
    const replies = await Promise.all([
      theirs.request("GET", "/pipelines"),
      theirs.request("POST", "/pipelines", { name: "New" }),
      ...["/audit-log", "/api-keys", "/invitations", "/billing", "/support-access"].map((path) =>
        theirs.request("GET", path),
      ),
      theirs.request("GET", "/cabinet/export"),
    ]);
    return replies.map(({ status }) => status);
  };

  for (const [role, allowed] of Object.entries({ owner: 8, admin: 7, builder: 2, viewer: 1 })) {
    await api.patch(`/members/${person.id}`, { role });
    expect(await reach(), role).toEqual([...Array(allowed).fill(200), ...Array(8 - allowed).fill(403)]);
  }
  await api.delete(`/members/${person.id}`);
  expect(await reach()).toEqual(Array(8).fill(401));
  expect(await actorIn(person, owner.cabinetId)).toBeUndefined();
});

test("an admin can't make, invite, lower or remove an owner", async () => {
  const { actor: owner } = await backend.createCabinet();
  const { actor: admin } = await addMember(owner, "admin");
  const attempts = [
    () => changeRole(admin, { id: admin.userId, role: "owner" }),
    () => invite(admin, { email: newEmail(), role: "owner" }),
    () => changeRole(admin, { id: owner.userId, role: "viewer" }),
    () => removeMember(admin, { id: owner.userId }),
  ];
  for (const attempt of attempts) await expect(attempt()).rejects.toThrow("Only an owner");
});

test("the last owner can't leave, step down or be removed", async () => {
  const { actor: owner, id: cabinet } = await backend.createCabinet();
  await addMember(owner, "admin");
  const attempts = [
    async () => leaveCabinet(await signedIn(owner.userId), { cabinet }),
    () => changeRole(owner, { id: owner.userId, role: "admin" }),
    () => removeMember(owner, { id: owner.userId }),
  ];
  for (const attempt of attempts) await expect(attempt()).rejects.toMatchObject({ code: "last_owner" });
});

test("of owners who leave at once, one stays", async () => {
  const { actor, id: cabinet } = await backend.createCabinet();
  const others = await Promise.all([1, 2, 3, 4].map(async () => (await addMember(actor, "owner")).person));
  const owners = [await signedIn(actor.userId), ...others];
  await Promise.allSettled(owners.map((person) => leaveCabinet(person, { cabinet })));
  expect(await membersOf(db(), cabinet)).toMatchObject([{ role: "owner" }]);
});

describe("an invitation", () => {
  async function invited() {
    const cabinet = await backend.createCabinet();
    const person = await newPerson();
    const { id, link } = await cabinet.api.post("/invitations", { email: person.email, role: "builder" });
    return { cabinet, person, id, token: tokenOf(link) };
  }

  test("works once, and only for its address", async () => {
    const { cabinet, person, token } = await invited();
    await expect(acceptInvitation(await newPerson(), { token })).rejects.toThrow(`is for ${person.email}`);

    const attempts = await Promise.allSettled([1, 2, 3].map(() => acceptInvitation(person, { token })));
    const codes = attempts.map((attempt) => (attempt.status === "rejected" ? attempt.reason.code : "joined"));
    expect(codes.sort()).toEqual(["joined", "link_used", "link_used"]);
    expect((await enter(person, cabinet.id)).role).toBe("builder");
    expect(
      (await cabinet.api.request("POST", "/invitations", { email: person.email, role: "admin" })).status,
    ).toBe(409);
  });

  test("says when it has expired, and sending it again replaces it", async () => {
    const { cabinet, person, id, token } = await invited();
    await db().update(invitations).set({ expiresAt: new Date() }).where(eq(invitations.id, id));
    await expect(acceptInvitation(person, { token })).rejects.toThrow("has expired");

    await cabinet.api.post("/invitations", { email: person.email, role: "viewer" });
    expect((await cabinet.api.get("/invitations")).items).toMatchObject([{ role: "viewer", expired: false }]);
  });

  test("stops working when it is withdrawn", async () => {
    const { cabinet, person, id, token } = await invited();
    await cabinet.api.delete(`/invitations/${id}`);
    await expect(acceptInvitation(person, { token })).rejects.toThrow("withdrawn");
  });

  test.each(["PATCH", "DELETE"])("stops working when its sender loses their role by %s", async (method) => {
    const { api, actor: owner } = await backend.createCabinet();
    const { actor: admin } = await addMember(owner, "admin");
    const person = await newPerson();
    const { link } = await invite(admin, { email: person.email, role: "admin" });

    await api.request(method, `/members/${admin.userId}`, { role: "viewer" });
    await expect(acceptInvitation(person, { token: tokenOf(link) })).rejects.toThrow("withdrawn");
  });
});
