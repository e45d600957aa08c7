import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { isPersonal } from "@/server/api/trpc/procedures";
import { appPaths } from "../support/app-paths";
import { createDatabase } from "../support/database";
import { queryAt } from "../support/database-url";
import { startPortico } from "../support/portico";
import { call } from "../support/rest";
import { startRemote } from "../support/stand-ins/remote";
import {
  HOW_TO_COVER,
  keyEndpoints,
  procedures,
  workingInput,
  type Endpoint,
} from "../support/tenancy/endpoints";
import { type Input, likeliestFirst } from "../support/tenancy/inputs";
import { type Caller, MARKER, populate, SECRET, type World } from "../support/tenancy/world";

/** Pages that anyone may open. Every other page must send a stranger to sign in. */
const publicPages = [
  "/",
  "/chat/[token]",
  "/forgot-password",
  "/invitations/[token]",
  "/reset-password/[token]",
  "/sign-in",
  "/sign-up",
  "/verify-email/[token]",
];

/** Every route handler, with the status of a stranger's call: [method, path, status]. */
const handlers: Record<string, [string, string, number]> = {
  "/api/auth/[...action]": ["GET", "/api/auth/session", 200],
  "/api/export": ["GET", "/api/export?cabinet=any", 401],
  "/api/health": ["GET", "/api/health", 200],
  "/api/inngest": ["POST", "/api/inngest", 404],
  "/api/mcp": ["POST", "/api/mcp", 401],
  "/api/stripe/webhook": ["POST", "/api/stripe/webhook", 503],
  "/api/trpc/[procedure]": ["POST", "/api/trpc/cabinet.get", 401],
  "/api/v1/[[...path]]": ["GET", "/api/v1/cabinet", 401],
};

/** The only tables that someone who may not build can change, and how. */
const allowedChanges: Record<string, string[]> = {
  "viewer cabinets.leave": ["members", "api_keys", "audit_entries"],
  "staff staff.requestAccess": ["support_requests", "audit_entries"],
};

let world: World;
const cleanups: (() => Promise<void>)[] = [];

beforeAll(async () => {
  const portico = await startPortico(await createDatabase());
  const remote = await startRemote(() => ({ status: 400, body: {} }));
  cleanups.push(portico.stop, remote.close);
  world = await populate(portico, remote.url);
  cleanups.push(() => world.rows.close());
});

// It runs even when the set-up has failed halfway.
afterAll(() => Promise.all(cleanups.map((cleanup) => cleanup())));

function expectNothingOfTheCustomer(who: string, text: string, sent: string): void {
  expect(text, `what ${who} got`).not.toContain(MARKER);
  const unasked = world.things.filter(({ table, id }) => table !== "cabinets" && !sent.includes(id));
  expect(
    unasked.filter(({ id }) => text.includes(id)),
    `ids that ${who} got`,
  ).toEqual([]);
}

/** With the same input that works for the owner, so that only the closing can refuse it. */
async function probeClosed({ useCase, send }: Endpoint, input: Input, named: unknown[]): Promise<void> {
  const { owner, rows, canvasThings } = world;
  const reply = await world.whileClosed((outsider) => send(world.url, outsider, input, owner.id));
  const changed = await rows.changed(owner.id);
  if (reply.status === 200 || changed.length > 0) await rows.restore();

  const who = `an outsider of closed canvases: ${reply.text}`;
  expect(reply.status, who).not.toBe(500);
  const unasked = canvasThings.filter(({ table, id }) => table !== "pipelines" && !named.includes(id));
  expect(
    unasked.filter(({ id }) => reply.text.includes(id)),
    who,
  ).toEqual([]);
  if (!canvasThings.some(({ id }) => named.includes(id))) return;
  expect(reply.status, who).toBe(useCase.needs === "administer" ? 403 : 404);
  expect(reply.text, who).not.toContain(MARKER);
  expect(changed, who).toEqual([]);
}

async function probe(endpoint: Endpoint, kind: "session" | "key"): Promise<void> {
  const { name, useCase, send } = endpoint;
  const { owner, other, staff, viewer, stranger, readKey, rows } = world;
  const { ids, input } = await workingInput(world, endpoint);
  const namesAThing = ids.some(({ required }) => required);

  async function attempt(who: string, caller: Caller, sent: Input, cabinet: string, status?: number) {
    const reply = await send(world.url, caller, sent, cabinet);
    const allowed = allowedChanges[`${who} ${name}`] ?? [];
    const changed = await rows.changed(owner.id);
    if (reply.status === 200 || changed.length > 0) await rows.restore();

    expect(reply.status, `${who}: ${reply.text}`).not.toBe(500);
    if (status) expect(reply.status, `${who}: ${reply.text}`).toBe(status);
    expect(
      changed.filter((table) => !allowed.includes(table)),
      `tables that ${who} changed`,
    ).toEqual([]);
    expect(reply.text, `a secret, to ${who}`).not.toContain(SECRET);
    expect(world.tokensIn(reply.text), `a URL that starts real runs, to ${who}`).toEqual([]);
    if (caller !== viewer && caller !== readKey)
      expectNothingOfTheCustomer(who, reply.text, JSON.stringify(sent));
  }

  await attempt("stranger", stranger, input, owner.id, 401);

  if (isPersonal(useCase)) {
    const forStaff = useCase.needs === "staff";
    const refusal = namesAThing ? 404 : undefined;
    await attempt("another owner", other, input, other.id, forStaff ? 403 : refusal);
    await attempt("viewer", viewer, input, owner.id, forStaff ? 403 : undefined);
    await attempt("staff", staff, input, owner.id, forStaff ? 200 : refusal);
    return;
  }

  const named = ids.filter(({ required }) => required).map((id) => input[id.name]);
  await probeClosed(endpoint, input, named);

  const beyondReading = useCase.needs === "read" ? undefined : 403;
  await attempt("viewer", viewer, input, owner.id, beyondReading);
  await attempt("staff", staff, input, staff.id, namesAThing ? 404 : undefined);
  await attempt("another owner", other, input, other.id, namesAThing ? 404 : undefined);
  for (const { name: field, required } of ids.length > 1 ? ids : []) {
    const own = Object.fromEntries(ids.map((id) => [id.name, world.twinOf(input[id.name])]));
    const mixed = { ...input, ...own, [field]: input[field] };
    await attempt(
      `another owner, with their own ids but \`${field}\``,
      other,
      mixed,
      other.id,
      required ? 404 : undefined,
    );
  }
  if (kind === "key") return attempt("a key of scope read", readKey, input, owner.id, beyondReading);

  await attempt("another owner, naming the cabinet", other, input, owner.id, 404);
  await attempt("staff, naming the cabinet", staff, input, owner.id, 404);
}

describe("is closed to all but the cabinet's own:", () => {
  test.each(procedures.map((endpoint) => [endpoint.name, endpoint] as const))("%s", (_, endpoint) =>
    probe(endpoint, "session"),
  );
  test.each(keyEndpoints.map((endpoint) => [endpoint.name, endpoint] as const))("%s", (_, endpoint) =>
    probe(endpoint, "key"),
  );
});

test("staff under a grant can call only what is marked for them, and all that shows the customer's work is audited", async () => {
  const { owner, staff, rows, databaseUrl } = world;
  onTestFinished(() => rows.restore());
  for (const endpoint of procedures) {
    const { name, useCase, send } = endpoint;
    if (isPersonal(useCase)) continue;
    const input = useCase.support ? (await workingInput(world, endpoint)).input : {};
    await queryAt(
      databaseUrl,
      "insert into support_grants values ($1, true, true, 'admin', now() + '1 hour') on conflict do nothing",
      [owner.id],
    );
    const reply = await send(world.url, staff, input, owner.id);

    expect(reply.status, `${name}: ${reply.text}`).toBe(useCase.support ? 200 : 403);
    expect(reply.text, name).not.toContain(SECRET);
    expect(reply.text, `${name} gives a URL that starts real runs`).not.toContain("/hooks/");
    if (reply.text.includes(MARKER) && name !== "cabinet.get") {
      expect(await rows.changed(owner.id), `${name} is a look`).toContain("audit_entries");
    }
    if (useCase.support) await rows.restore();
  }
});

async function visit(path: string, { cookie }: Caller) {
  const { status, headers, text } = await call("GET", world.url + path, undefined, { cookie });
  // A page that has begun to stream can no longer change its status, and says so in its body.
  const isMissing = status === 404 || text.includes("NEXT_HTTP_ERROR_FALLBACK;404");
  return { status: isMissing ? 404 : status, location: headers.get("location"), text };
}

async function workingPath(page: string): Promise<string> {
  let paths = [""];
  for (const segment of page.split("/").slice(1)) {
    paths = paths.flatMap((path) => {
      const things = likeliestFirst(world.things, path.split("/").at(-1) ?? "");
      const values = segment.startsWith("[") ? [...things.map(({ id }) => id), "1"] : [segment];
      return values.map((value) => `${path}/${value}`);
    });
  }
  for (const path of paths) {
    const { status, text } = await visit(path, page.startsWith("/staff") ? world.staff : world.owner);
    if (status === 404) continue;
    expect(status, "the page, for its owner").toBeLessThan(400);
    expect(text).not.toContain(SECRET);
    return path;
  }
  throw new Error(`No id opens it. If it is public, list it in publicPages. ${HOW_TO_COVER}`);
}

test.each(appPaths("page.tsx"))("the page %s shows nothing to outsiders", async (page) => {
  if (publicPages.includes(page)) {
    const { status, text } = await visit(page.replaceAll(/\[.+?\]/g, "unknown"), world.stranger);
    expect([200, 404]).toContain(status);
    return expectNothingOfTheCustomer("a stranger", text, "");
  }

  // As if the outsiders had once had access, and the cabinet were still the one that they last opened.
  await queryAt(world.databaseUrl, "update sessions set open_cabinet_id = $1", [world.owner.id]);
  const path = await workingPath(page);
  const asStranger = await visit(path, world.stranger);
  expect(asStranger.location, "if it is meant to be public, list it in publicPages").toMatch(/^\/sign-in/);
  expectNothingOfTheCustomer("a stranger", asStranger.text, path);

  for (const [who, caller] of [
    ["another owner", world.other],
    ["staff", world.staff],
  ] as const) {
    const { status, text } = await visit(path, caller);
    if (page.includes("[") || (page.startsWith("/staff") && who !== "staff")) expect(status, who).toBe(404);
    expectNothingOfTheCustomer(who, text, path);
  }

  const asViewer = await visit(path, world.viewer);
  expect(asViewer.status).toBeLessThan(500);
  expect(asViewer.text).not.toContain(SECRET);
  expect(world.tokensIn(asViewer.text), "a URL that starts real runs, to a viewer").toEqual([]);

  if (world.canvasThings.some(({ id }) => path.includes(id))) {
    const { status } = await world.whileClosed((outsider) => visit(path, outsider));
    expect(status, "an outsider of closed canvases").toBe(404);
  }
});

test.each(appPaths("route.ts"))(
  "the handler %s is known, and answers a stranger as it should",
  async (handler) => {
    const [method, path, status] = handlers[handler] ?? [];
    if (!method) throw new Error("Add it to `handlers` in this file, with the status that a stranger gets.");
    const reply = await call(method, world.url + path, method === "POST" ? {} : undefined);
    expect(reply.status, reply.text).toBe(status);
  },
);

test("only a cabinet's owner can download its export", async () => {
  const { owner, viewer, other, staff } = world;
  const download = (caller: Caller) => visit(`/api/export?cabinet=${owner.id}`, caller);
  const statuses = await Promise.all(
    [viewer, other, staff].map(async (caller) => (await download(caller)).status),
  );
  expect(statuses).toEqual([403, 404, 404]);
  expect((await download(owner)).text).toContain(MARKER);
});
