import type { TestCabinet } from "../cabinet";
import { queryAt } from "../database-url";
import type { Portico } from "../portico";
import { callTrpc, signInAt } from "../session";
import { tokenOf } from "../stand-ins/mail";
import { furnish } from "./furnish";
import { CabinetRows } from "./rows";

export const MARKER = "confidential";
export const SECRET = "never-shown-4f1c9a7e";

/** The tables whose things are the whole cabinet's, or are seen on Routes. Any other's lie inside a canvas. */
const outsideCanvases = [
  "cabinets",
  "members",
  "api_keys",
  "invitations",
  "models",
  "credentials",
  "mirrors",
  "routes",
  "messages",
];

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
  const ofOwner = (query: string) => queryAt(databaseUrl, query, [owner.id]);
  const roles = await ofOwner("select id from prompts where cabinet_id = $1 and kind = 'role'");
  const endpoints = await ofOwner("select token from endpoints where cabinet_id = $1");
  const member = { cookie: viewer.cookie, apiKey: String(made.body.key) };

  return {
    url,
    databaseUrl,
    furnishing,
    rows,
    things,
    owner,
    other,
    staff,
    viewer: member,
    canvasThings: things.filter(
      ({ table, id }) => !outsideCanvases.includes(table) && !roles.some((role) => role.id === id),
    ),
    /** Closes all the customer's canvases, and gives a builder whom none of them lists. */
    async whileClosed<Result>(work: (outsider: Caller) => Promise<Result>): Promise<Result> {
      await rows.setAccess(owner.id, true, "builder");
      return work(member).finally(() => rows.setAccess(owner.id, false, "viewer"));
    },
    /** The customer's receivers' tokens that a text holds. */
    tokensIn: (text: string) => endpoints.filter(({ token }) => text.includes(token)),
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
