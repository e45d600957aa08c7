import type { TestCabinet } from "../cabinet";
import { queryAt } from "../database-url";
import type { Portico } from "../portico";
import { callTrpc, signInAt } from "../session";
import { tokenOf } from "../stand-ins/mail";
import { furnish } from "./furnish";
import { CabinetRows } from "./rows";

export const MARKER = "confidential";
export const SECRET = "never-shown-4f1c9a7e";

/** Whoever is calling: a session for pages and tRPC, and a key for REST. */
export interface Caller {
  cookie: string;
  apiKey: string;
}

export type World = Awaited<ReturnType<typeof populate>>;

/** A customer's cabinet, another furnished just like it, a viewer of the first, and a member of staff. */
export async function populate(portico: Portico, remote: string) {
  const { url, databaseUrl } = portico;

  async function account(): Promise<TestCabinet & Caller> {
    const cabinet = await portico.createCabinet();
    return { ...cabinet, ...(await signInAt(url, cabinet)) };
  }
  const [owner, other, viewer, staff] = await Promise.all([account(), account(), account(), account()]);
  await queryAt(databaseUrl, "update users set staff = true where email = $1", [staff.email]);

  // Only an admin can make a key, so the viewer is one for a moment.
  const { link } = await owner.api.post("/invitations", { email: viewer.email, role: "admin" });
  await callTrpc(url, "cabinets.join", { token: tokenOf(link) }, { cookie: viewer.cookie });
  const made = await callTrpc(
    url,
    "apiKeys.create",
    { name: MARKER, scope: "full" },
    { cookie: viewer.cookie },
  );
  await owner.api.patch(`/members/${(await owner.api.get("/members")).items[1].id}`, { role: "viewer" });
  const readKey = await owner.api.post("/api-keys", { name: MARKER, scope: "read" });
  await queryAt(databaseUrl, "delete from invitations");

  const furnishing = { marker: MARKER, secret: SECRET, remote };
  await furnish(owner, furnishing);
  await furnish(other, { ...furnishing, marker: "other" });

  const rows = new CabinetRows(databaseUrl);
  await rows.open();
  await rows.remember([owner.id, other.id, staff.id]);
  const things = await rows.things(owner.id);
  const twins = await rows.things(other.id);

  return {
    url,
    databaseUrl,
    furnishing,
    rows,
    things,
    owner,
    other,
    staff,
    viewer: { cookie: viewer.cookie, apiKey: String(made.body.key) },
    readKey: { cookie: "", apiKey: String(readKey.key) },
    stranger: { cookie: "", apiKey: "" },
    /** The other cabinet's counterpart of one of the customer's things. */
    twinOf(id: unknown): string | undefined {
      const table = things.find((thing) => thing.id === id)?.table;
      const place = things.filter((thing) => thing.table === table).findIndex((thing) => thing.id === id);
      return twins.filter((thing) => thing.table === table)[place]?.id;
    },
  };
}
