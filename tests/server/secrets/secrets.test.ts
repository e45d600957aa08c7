import { createHmac } from "node:crypto";
import { eq } from "drizzle-orm";
import { afterAll, describe, expect, test } from "vitest";
import { db } from "@/db/client";
import { pipelines } from "@/db/schema/pipelines";
import { secrets } from "@/db/schema/secrets";
import { stringifyJson } from "@/server/expressions/json";
import { seal, unseal } from "@/server/secrets/seal";
import { useBackend } from "@/tests/support/backend";
import { chain, respond, start, webhook } from "@/tests/support/chains";
import { callHook } from "@/tests/support/rest";
import { startRemote } from "@/tests/support/stand-ins/remote";

const backend = useBackend();
const [home, elsewhere] = [await startRemote(), await startRemote()];
afterAll(() => Promise.all([home.close(), elsewhere.close()]));

const SAVED = { saved: true };

function calling(token: unknown, url = home.url, id = "call") {
  return chain(
    start(),
    { id, type: "webhook_action", config: { url, auth: "bearer", token, retries: 0 } },
    respond("done"),
  );
}

const signedWith = (secret: unknown) => chain(start(webhook({ hmac_secret: secret })), respond("done"));

async function published(document: object) {
  const { api } = await backend.createCabinet();
  const { id, url } = await api.publish(document);
  const path = `/pipelines/${id}`;
  const save = async (next: object) =>
    api.request("PUT", `${path}/draft`, { document: next, revision: (await api.get(path)).revision });

  return {
    api,
    id,
    path,
    save,
    publish: () => api.request("POST", `${path}/publish`, { message: "Next" }),
    /** The token field as the draft reads. */
    token: async () => (await api.get(path)).document.nodes[1].config.token,
    stored: () => db().select().from(secrets).where(eq(secrets.pipelineId, id)),
    /** What one live run sends to a remote. */
    async sends(remote = home) {
      const before = remote.requests.length;
      await callHook(url);
      return remote.requests.slice(before).map((request) => request.headers.authorization);
    },
    async statusWhenSigned(secret?: string) {
      const signature = secret ? createHmac("sha256", secret).update("{}").digest("hex") : "";
      return (await callHook(url, {}, { "x-hub-signature-256": signature })).status;
    },
  };
}

describe("a secret field", () => {
  test.each([undefined, "", SAVED])("is kept by %j", async (kept) => {
    const { save, token, sends } = await published(calling("first"));
    expect((await save(calling(kept))).body.savedSecrets).toEqual([{ node: "call", field: "token" }]);
    expect(await token()).toEqual(SAVED);
    expect(await sends()).toEqual(["Bearer first"]);
  });

  test("is replaced for live runs at once, and for a republished version", async () => {
    const { api, path, save, sends } = await published(calling("first"));
    expect(await sends()).toEqual(["Bearer first"]);
    await save(calling("second"));
    expect(await sends()).toEqual(["Bearer second"]);
    expect((await api.get(path)).unpublished).toBe(false);
    await api.post(`${path}/versions/1/republish`, { message: "Again" });
    expect(await sends()).toEqual(["Bearer second"]);
  });

  test("is wiped by null, after which no call goes out and nothing publishes", async () => {
    const { api, path, save, token, stored, sends } = await published(calling("first"));
    expect((await save(calling(null))).body.problems).toMatchObject([
      { code: "unconfigured", field: "token" },
    ]);
    expect([await token(), await stored(), await sends()]).toEqual([undefined, [], []]);
    expect((await api.request("POST", `${path}/versions/1/republish`, { message: "Again" })).status).toBe(
      422,
    );
  });

  test("of a webhook is replaced and deleted for the very next call", async () => {
    const { save, statusWhenSigned } = await published(signedWith("first"));
    expect([await statusWhenSigned("first"), await statusWhenSigned()]).toEqual([200, 401]);
    await save(signedWith("second"));
    expect([await statusWhenSigned("first"), await statusWhenSigned("second")]).toEqual([401, 200]);
    await save(signedWith(null));
    expect(await statusWhenSigned()).toBe(200);
  });

  test("follows its receiver when the list is reordered", async () => {
    const { save } = await published(chain(start(webhook({ hmac_secret: "first" }, "a"), webhook({}, "b"))));
    const { body } = await save(chain(start(webhook({}, "b"), webhook({}, "a"))));
    expect(body.savedSecrets).toEqual([{ node: "start", field: "receivers.1.config.hmac_secret" }]);
  });

  test("is untouched by a save that is refused", async () => {
    const { api, path, save, sends } = await published(calling("first"));
    expect(
      (await save(chain(...calling("second").nodes, { id: "bad", type: "filter", config: {} }))).status,
    ).toBe(422);
    expect((await api.request("PUT", `${path}/draft`, { revision: 9, document: calling(null) })).status).toBe(
      409,
    );
    expect(await sends()).toEqual(["Bearer first"]);
  });

  test.each([[918273645], [["918273645"]], [{ saved: true, value: "918273645" }]])(
    "refuses %j without quoting it",
    async (value) => {
      const { save } = await published(calling("first"));
      const { status, text, body } = await save(calling(value));
      expect([status, body.error.problems[0].field]).toEqual([422, "token"]);
      expect(text).not.toContain("918273645");
    },
  );
});

describe("a secret's destination", () => {
  test("may change its path", async () => {
    const { save, token } = await published(calling("first"));
    await save(calling(SAVED, `${home.url}/orders/{{ input.body.id }}`));
    expect(await token()).toEqual(SAVED);
  });

  test("at another origin has no secret, while the published version keeps its own", async () => {
    const { api, path, save, publish, token, sends } = await published(calling("first"));
    await save(calling(SAVED, elsewhere.url));
    expect([await token(), (await publish()).status]).toEqual([undefined, 422]);

    await save(calling("second", elsewhere.url));
    expect(await sends()).toEqual(["Bearer first"]);
    await publish();
    expect(await sends(elsewhere)).toEqual(["Bearer second"]);
    await api.post(`${path}/versions/1/republish`, { message: "Back" });
    expect(await sends()).toEqual(["Bearer first"]);
  });

  test("can't be left to an expression", async () => {
    const { save, token } = await published(calling("first"));
    const { status, body } = await save(calling("second", "https://{{ input.body.host }}/orders"));
    expect([status, body.error.problems[0].field]).toEqual([422, "token"]);
    await save(calling(SAVED, "{{ raw(input.body.url) }}"));
    expect(await token()).toBeUndefined();
  });

  test("for a sub-pipeline call is that pipeline", async () => {
    const { api } = await backend.createCabinet();
    const [one, other] = [
      await api.post("/pipelines", { name: "One" }),
      await api.post("/pipelines", { name: "Other" }),
    ];
    const caller = (pipeline: string, secret: unknown) =>
      chain(start(), { id: "sub", type: "subpipeline", config: { pipeline, secret } });

    const { id, document } = await api.post("/pipelines", {
      name: "Caller",
      document: caller(one.id, "first"),
    });
    expect(document).toEqual(caller(one.id, SAVED));
    const saved = await api.put(`/pipelines/${id}/draft`, { revision: 1, document: caller(other.id, SAVED) });
    expect(saved.savedSecrets).toEqual([]);
  });
});

describe("a node that leaves the draft", () => {
  const without = chain(start(), respond("done"));

  test("leaves its secret to its version, which loads with it", async () => {
    const { api, path, save, publish, token, sends } = await published(calling("first"));
    await save(without);
    expect(await sends()).toEqual(["Bearer first"]);
    await publish();
    await api.post(`${path}/versions/1/republish`, { message: "Back" });
    expect(await sends()).toEqual(["Bearer first"]);
    await api.post(`${path}/versions/1/load`);
    expect(await token()).toEqual(SAVED);
  });

  test("has its secret again after an undo", async () => {
    const { save, token } = await published(without);
    for (const document of [calling("first"), without, calling(SAVED)]) await save(document);
    expect(await token()).toEqual(SAVED);
  });

  test("has its secret wiped at the next publish if no version needs it", async () => {
    const { save, publish, stored } = await published(calling("first"));
    for (const document of [calling("second", elsewhere.url), calling("third", home.url, "other"), without])
      await save(document);
    expect(await stored()).toHaveLength(3);
    await publish();
    expect((await stored()).map((row) => row.place)).toEqual([stringifyJson(["call", "token", home.url])]);
  });

  test("gives nothing to a new one with its id, which can't delete it either", async () => {
    const { save, token, sends } = await published(calling("first"));
    for (const document of [without, calling(undefined), calling(null)]) await save(document);
    expect(await token()).toBeUndefined();
    expect(await sends()).toEqual(["Bearer first"]);
  });

  test("gives nothing to the published successor of its id, and still serves its own version", async () => {
    const { api, path, save, publish, statusWhenSigned } = await published(signedWith("first"));
    await save(chain(start(webhook({}, "other"))));
    await save(signedWith(undefined));
    await publish();
    expect(await statusWhenSigned()).toBe(200);
    await api.post(`${path}/versions/1/republish`, { message: "Back" });
    expect([await statusWhenSigned(), await statusWhenSigned("first")]).toEqual([401, 200]);
  });
});

test("paste, duplicate and export leave secrets behind", async () => {
  const { api, path, save } = await published(calling("first"));
  const { document } = await api.get(path);
  const bare = calling(undefined);

  expect((await api.post(`${path}/duplicate`)).document).toEqual(bare);
  expect((await api.get(`${path}/export`)).document).toEqual(bare);
  expect((await api.post("/pipelines", { name: "Pasted", document })).document).toEqual(bare);
  const pasted = await save(chain(...document.nodes, { ...document.nodes[1], id: "copy" }));
  expect(pasted.body.savedSecrets).toEqual([{ node: "call", field: "token" }]);
});

describe("a node of an unknown type", () => {
  const odd = (config: object) => chain(start(), { id: "odd", type: "webhook_actoin", label: "Odd", config });

  test("is saved without its settings, whatever they are named, and says so", async () => {
    const { api, path, save } = await published(calling("first"));
    const { body, text } = await save(odd({ pin: 918273645, tools: [{ licence: "918273645" }] }));

    expect(body.problems).toMatchObject([
      { severity: "error", code: "unknown_type" },
      { severity: "warning", node: "odd", message: expect.stringContaining("weren't saved") },
    ]);
    expect(text).not.toContain("918273645");
    expect((await api.get(path)).document.nodes[1]).toEqual({
      id: "odd",
      type: "webhook_actoin",
      label: "Odd",
    });
  });

  test("keeps the settings that it was stored with while its type was known", async () => {
    const { api, id, path, save } = await published(calling("first"));
    const draft = odd({ url: "https://example.com" });
    await db().update(pipelines).set({ draft }).where(eq(pipelines.id, id));
    await save(draft);
    expect((await api.get(path)).document).toEqual(draft);
    await save(odd({ url: "https://example.com", pin: "918273645" }));
    expect((await api.get(path)).document).toEqual(draft);
  });
});

test("a value stored before its field was secret is never shown or copied", async () => {
  const { api, id, path } = await published(chain(start()));
  await db()
    .update(pipelines)
    .set({ draft: calling("hidden") })
    .where(eq(pipelines.id, id));
  for (const reply of [
    await api.get(path),
    await api.get(`${path}/export`),
    await api.post(`${path}/duplicate`),
  ]) {
    expect(reply.document).toEqual(calling(undefined));
  }
});

test("a sealed value opens only unchanged, and under its own binding", () => {
  const sealed = seal("pässword", ["field", "cabinet", "place"]);
  expect(unseal(sealed, ["field", "cabinet", "place"])).toBe("pässword");
  expect(seal("pässword", ["field", "cabinet", "place"])).not.toBe(sealed);

  const damaged = sealed.slice(0, -5) + (sealed.at(-5) === "A" ? "B" : "A") + sealed.slice(-4);
  expect(() => unseal(damaged, ["field", "cabinet", "place"])).toThrow("can't be opened");
  expect(() => unseal(sealed, ["field", "other", "place"])).toThrow("can't be opened");
  expect(() => unseal(sealed, ["field", "cabinetp", "lace"])).toThrow("can't be opened");
});
