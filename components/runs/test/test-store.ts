import { useStore } from "zustand";
import { createStore, type StoreApi } from "zustand/vanilla";
import { useEditor, useSession } from "@/components/editor/session";
import type { EditorStore } from "@/components/editor/store";
import type { ModeChoice } from "../actions/mode-fields";
import type { Focus } from "../trace/model";
import { useTraceMarks } from "../trace/use-trace-marks";
import { useLiveRun } from "../use-run";

export const TEST_PANEL = "test";

export type Pairs = [name: string, value: string][];

export interface TestInput {
  /** As typed. Until then, the receiver's sample is used. */
  payload?: string;
  headers: Pairs;
  query: Pairs;
}

interface TestState {
  version: "draft" | "published";
  receiver?: string;
  /** By receiver. */
  inputs: Record<string, TestInput>;
  mode: ModeChoice;
  tab: "input" | "result";
  run?: string;
  focus: Focus;
}

const stores = new WeakMap<EditorStore, StoreApi<TestState>>();

/** It lasts as long as the pipeline is open, so closing the panel loses nothing that was typed. */
function storeBeside(editor: EditorStore): StoreApi<TestState> {
  const store =
    stores.get(editor) ??
    createStore<TestState>(() => ({
      version: "draft",
      inputs: {},
      mode: { mode: "simulation", skipModels: false },
      tab: "input",
      focus: { turns: {} },
    }));
  stores.set(editor, store);
  return store;
}

export function useTestStore(): StoreApi<TestState> {
  return storeBeside(useSession().store);
}

/** Lights the test up on the editor's canvas, while its result is shown. */
export function useTestMarks() {
  const store = useTestStore();
  const isOpen = useEditor((state) => state.panel === TEST_PANEL);
  const run = useStore(store, (state) => (isOpen && state.tab === "result" ? state.run : undefined));
  const turns = useStore(store, (state) => state.focus.turns);
  return useTraceMarks(useLiveRun(run, turns).data?.trace);
}
