import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { contracts as allContracts } from "@/server/contracts";
import type { ValueObject } from "@/server/expressions/value";
import { documentOf, draw, drawStart } from "@/tests/support/documents";
import { createEditorStore, type Draft } from "../store";
import { Autosave, type SaveAnswer } from "./autosave";
import type { Unsaved } from "./backup";

const contracts = allContracts();
const SAVED = { saved: true };
const savedSecrets = [{ node: "call", field: "token" }];

function callWith(config: ValueObject) {
  const call = { url: "https://example.com/", auth: "bearer", token: SAVED, ...config };
  return documentOf(drawStart(draw("call", "webhook_action", call)));
}

/** An editor whose saves are answered by the test, one by one. */
function open(draft: Draft = { document: callWith({}), revision: 1 }, left?: Unsaved) {
  const store = createEditorStore(draft, contracts);
  const autosave = new Autosave(store, contracts);
  const sent: Draft[] = [];
  const backups: (Unsaved | undefined)[] = [];
  let reply: (answer: SaveAnswer) => void;
  autosave.start({
    send(each) {
      sent.push(each);
      return new Promise((resolve) => (reply = resolve));
    },
    backup: {
      write: (unsaved) => backups.push(unsaved),
      clear: () => backups.push(undefined),
      take: () => left,
    },
  });
  return {
    autosave,
    sent,
    backups,
    state: store.getState,
    edit: (config: ValueObject) => store.getState().edit({ document: callWith(config) }),
    async answer(answer: SaveAnswer) {
      await vi.runOnlyPendingTimersAsync();
      reply(answer);
      await vi.advanceTimersByTimeAsync(0);
    },
  };
}

const saved = (revision: number): SaveAnswer => ({ kind: "saved", revision, savedSecrets });
const stale = (config: ValueObject): SaveAnswer => ({
  kind: "stale",
  theirs: { document: callWith(config), revision: 2 },
});

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test("flush waits for an edit made during a save, which goes on the new revision", async () => {
  const { autosave, edit, answer, sent, backups } = open();
  edit({ body: 1 });
  const flushed = autosave.flush();
  edit({ body: 2 });
  await answer(saved(2));
  await answer(saved(3));

  expect(await flushed).toBe(3);
  expect(sent).toEqual([1, 2].map((n) => ({ document: callWith({ body: n }), revision: n })));
  expect(backups.at(-1)).toBeUndefined();
});

test("an undo during a save is saved too", async () => {
  const { autosave, edit, answer, sent, state } = open();
  edit({ body: 1 });
  autosave.saveNow();
  state().undo();
  await answer(saved(2));
  expect(sent[1]).toEqual({ document: callWith({}), revision: 2 });
});

test("a save whose answer was lost is not taken for a conflict", async () => {
  const { edit, answer, sent, state } = open();
  edit({ body: 1 });
  await answer({ kind: "unanswered" });
  expect(state().save.kind).toBe("offline");
  edit({ body: 2 });
  await answer(stale({ body: 1 }));
  await answer(saved(3));

  expect(sent.at(-1)).toEqual({ document: callWith({ body: 2 }), revision: 2 });
  expect(state().save.kind).toBe("saved");
});

test("a refused edit stays, makes flush say why, and is saved once corrected", async () => {
  const { autosave, edit, answer, state } = open();
  edit({ body: 1 });
  const refused = expect(autosave.flush()).rejects.toThrow("Nothing was saved.");
  await answer({ kind: "refused", message: "Nothing was saved.", problems: [] });
  await refused;
  expect(state().document).toEqual(callWith({ body: 1 }));

  edit({ body: 2 });
  await answer(saved(2));
  expect(state().save.kind).toBe("saved");
});

test("undoing a refused edit ends the refusal", async () => {
  const plain = (seconds: number) => documentOf(drawStart(draw("pause", "wait", { seconds })));
  const { answer, state } = open({ document: plain(1), revision: 1 });
  state().edit({ document: plain(2) });
  await answer({ kind: "refused", message: "Nothing was saved.", problems: [] });
  state().undo();
  await vi.runOnlyPendingTimersAsync();
  expect(state().save.kind).toBe("saved");
});

test("in a conflict nothing more is sent, and further edits are kept", async () => {
  const { autosave, edit, answer, sent, backups } = open();
  edit({ body: "mine" });
  await answer(stale({ body: "theirs" }));
  edit({ body: "more" });

  await expect(autosave.flush()).rejects.toThrow("changed elsewhere");
  expect(sent).toHaveLength(1);
  expect(backups.at(-1)).toMatchObject({ document: callWith({ body: "more" }), revision: 1 });
});

test("a newer draft is shown only while no edit is at stake", () => {
  const { autosave, edit, state } = open();
  autosave.hear({ document: callWith({ body: "theirs" }), revision: 2 });
  expect(state()).toMatchObject({
    document: callWith({ body: "theirs" }),
    revision: 2,
    save: { kind: "saved" },
  });
  edit({ body: "mine" });
  autosave.hear({ document: callWith({ body: "later" }), revision: 3 });
  expect(state()).toMatchObject({ document: callWith({ body: "mine" }), revision: 2 });
});

describe("an edit that a closed tab left", () => {
  const server = { document: callWith({ body: "server" }), revision: 2 };
  const left = { document: callWith({ body: "left" }), revision: 1 };

  test("is sent on its own revision, so it can't overwrite a newer draft", () => {
    expect(open(server, left).sent).toEqual([left]);
  });

  test("follows that tab's own last save", () => {
    expect(open(server, { ...left, unanswered: server.document }).sent).toEqual([{ ...left, revision: 2 }]);
  });

  test("is dropped if it did arrive", () => {
    expect(open(server, { ...left, document: server.document }).sent).toEqual([]);
  });
});

describe("a secret", () => {
  test("once saved, is nowhere in the store, and was never in a backup", async () => {
    const { edit, answer, state, backups, sent } = open();
    edit({ token: "hunter2" });
    edit({ token: "hunter2", body: 1 });
    await vi.runOnlyPendingTimersAsync();
    edit({ token: "hunter2", body: 2 });
    await answer(saved(2));
    await answer(saved(3));

    expect(JSON.stringify([state(), backups, sent.slice(1)])).not.toContain("hunter2");
    expect(state().document).toEqual(callWith({ body: 2 }));
  });

  test("typed during a save is not mistaken for the one that was sent", async () => {
    const { autosave, edit, answer, sent } = open();
    edit({ token: "first" });
    autosave.saveNow();
    edit({ token: "second" });
    await answer(saved(2));
    expect(sent[1]?.document).toEqual(callWith({ token: "second" }));
  });

  test("is not deleted again by undoing back to when it was deleted", async () => {
    const { edit, answer, state } = open();
    edit({ token: null, body: 1 });
    edit({ token: null, body: 2 });
    await answer({ kind: "saved", revision: 2, savedSecrets: [] });
    edit({ token: "new", body: 2 });
    await answer(saved(3));
    state().undo();
    expect(state().document).toEqual(callWith({ body: 1 }));
  });

  test("not yet saved doesn't follow an undo to another destination", () => {
    const { edit, state } = open();
    edit({ url: "https://other.example.com/", token: "for-the-other" });
    state().undo();
    expect(state().document).toEqual(callWith({}));
  });
});
