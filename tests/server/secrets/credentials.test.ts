import { afterAll, expect, test } from "vitest";
import { useBackend } from "@/tests/support/backend";
import { chain, respond, start } from "@/tests/support/chains";
import { callHook } from "@/tests/support/rest";
import { startRemote } from "@/tests/support/stand-ins/remote";

const backend = useBackend();
const [home, elsewhere] = [await startRemote(), await startRemote()];
afterAll(() => Promise.all([home.close(), elsewhere.close()]));

const bearer = { name: "Orders API", kind: "bearer", origin: `${home.url}/any/path`, secret: "first\n" };

async function inUse() {
  const { api } = await backend.createCabinet();
  const { id } = await api.post("/credentials", bearer);
  const call = { id: "call", type: "webhook_action", config: { url: home.url, credential: id, retries: 0 } };
  const pipeline = await api.publish(chain(start(), call, respond("done")), "Orders");

  /** What one run sends to either remote. */
  async function sends() {
    for (const remote of [home, elsewhere]) remote.requests.length = 0;
    await callHook(pipeline.url);
    return [...home.requests, ...elsewhere.requests].map((request) => request.headers.authorization);
  }
  return { api, id, pipeline, sends };
}

test("a credential is listed with its origin and its users, and nothing of its secret", async () => {
  const { api, id, pipeline } = await inUse();
  expect((await api.get("/credentials")).items).toEqual([
    {
      id,
      name: "Orders API",
      kind: "bearer",
      origin: home.url,
      updatedAt: expect.any(String),
      usedBy: [{ id: pipeline.id, name: "Orders" }],
    },
  ]);
});

test("keeping, replacing and deleting its secret reach the next run", async () => {
  const { api, id, sends } = await inUse();
  await api.patch(`/credentials/${id}`, { name: "Renamed", secret: "" });
  expect(await sends()).toEqual(["Bearer first"]);
  await api.patch(`/credentials/${id}`, { secret: "second" });
  expect(await sends()).toEqual(["Bearer second"]);
  await api.delete(`/credentials/${id}`);
  expect(await sends()).toEqual([]);
});

test("its secret can't be moved to another origin", async () => {
  const { api, id, sends } = await inUse();
  const { status, body } = await api.request("PATCH", `/credentials/${id}`, { origin: elsewhere.url });
  expect([status, body.error.problems[0].field]).toEqual([422, "secret"]);
  expect(await sends()).toEqual(["Bearer first"]);

  await api.patch(`/credentials/${id}`, { origin: elsewhere.url, secret: "second" });
  expect(await sends()).toEqual([]);
});

test("a secret URL shows only its origin", async () => {
  const { api } = await backend.createCabinet();
  const made = await api.request("POST", "/credentials", {
    name: "Chat",
    kind: "url",
    secret: "https://user:hidden@hooks.example.com/hidden?hidden",
  });
  expect(made.body.origin).toBe("https://hooks.example.com");
  expect(made.text).not.toContain("hidden");
});

test.each([
  ["origin", { origin: "api.example.com" }],
  ["origin", { origin: "ftp://example.com" }],
  ["secret", { secret: " " }],
  ["secret", { secret: "hidden\nline" }],
  ["secret", { kind: "url", secret: "hidden" }],
  ["parameter", { kind: "query" }],
  ["parameter", { kind: "header", parameter: "X Key" }],
  ["username", { kind: "basic", username: "a:b" }],
])("a bad %s is refused by name: %j", async (field, change) => {
  const { api } = await backend.createCabinet();
  const { status, body, text } = await api.request("POST", "/credentials", { ...bearer, ...change });
  expect([status, body.error.problems[0].field]).toEqual([422, field]);
  expect(text).not.toContain("hidden");
});

test("a call doesn't publish with a credential that it can't use", async () => {
  const { api } = await backend.createCabinet();
  const token = (await api.post("/credentials", bearer)).id;
  const address = (await api.post("/credentials", { name: "Chat", kind: "url", secret: `${home.url}/hook` }))
    .id;
  async function blocked(config: object) {
    const document = chain(start(), { id: "call", type: "webhook_action", config });
    const { id } = await api.post("/pipelines", { name: "Calls", document });
    return (await api.post(`/pipelines/${id}/validate`)).problems.map(
      ({ field }: { field: string }) => field,
    );
  }

  expect(await blocked({ url: `${elsewhere.url}/a`, credential: token })).toEqual(["credential"]);
  expect(await blocked({ destination: "secret_url", secret_url: token })).toEqual(["secret_url"]);
  expect(await blocked({ url: `${home.url}/{{ input.time }}`, credential: token })).toEqual([]);
  expect(await blocked({ url: "{{ raw(input.body.url) }}", credential: token })).toEqual([]);
  expect(await blocked({ destination: "secret_url", secret_url: address })).toEqual([]);
});
