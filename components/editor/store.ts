import { createStore, type StoreApi } from "zustand/vanilla";
import type { Point } from "@/components/canvas/model";
import type { Contracts } from "@/server/graph/contract";
import type { PipelineDocument } from "@/server/graph/document";
import type { Problem } from "@/server/graph/problem";
import { sameValue } from "@/server/graph/same-value";
import { sameButForSecrets, withoutWrites, withSecretsOf } from "./draft/secrets";
import type { Edited, Placement } from "./edits/add";

export interface Draft {
  document: PipelineDocument;
  revision: number;
}

export type SaveState =
  | { kind: "saved" }
  | { kind: "saving" }
  | { kind: "offline" }
  | { kind: "refused"; message: string; problems: Problem[] }
  | { kind: "conflict"; theirs: Draft };

/** What floats above the canvas. There is one at a time. */
export type Popup =
  | { kind: "add"; placement: Placement; at: Point }
  | { kind: "connect"; from: string; at: Point }
  | { kind: "menu"; nodes: string[]; at: Point; point: Point }
  | { kind: "find" | "shortcuts" | "publish" | "upgrade" };

export interface EditorState extends Draft {
  past: PipelineDocument[];
  future: PipelineDocument[];
  save: SaveState;
  /** The last edit was one of a burst, so another is likely on its way. */
  typing: boolean;
  selected: string[];
  /** The inspector's field that is to take the focus. `asked` tells one request from the next. */
  focus?: { field: string; asked: number };
  /** The id of the open side panel. */
  panel?: string;
  popup?: Popup;
  /** The run whose path the open panel lights on the canvas, until the next edit. */
  litRun?: string;

  /** Edits of the same `burst` that follow each other closely are undone together, as typing is. */
  edit(edited: Edited, burst?: string): void;
  undo(): void;
  redo(): void;
  select(ids: string[], field?: string): void;
  /** Takes a draft that was saved elsewhere. Undoing into the old one would discard that work, so history ends. */
  adopt(draft: Draft): void;
  show(popup: Popup | undefined): void;
  togglePanel(id: string): void;
  light(run: string | undefined): void;
}

export type EditorStore = StoreApi<EditorState>;

const HISTORY_LENGTH = 200;
const BURST_MS = 1500;

export function createEditorStore({ document, revision }: Draft, contracts: Contracts): EditorStore {
  let last: { burst?: string; at: number } | undefined;

  return createStore<EditorState>((set, get) => {
    const remembered = () => withoutWrites(get().document, contracts);

    function showing(next: PipelineDocument, selected = get().selected) {
      const ids = new Set(next.nodes.map((node) => node.id));
      return {
        document: next,
        typing: false,
        litRun: undefined,
        selected: selected.filter((id) => ids.has(id)),
      };
    }

    function restore(entry: PipelineDocument, history: Pick<EditorState, "past" | "future">) {
      last = undefined;
      set({ ...history, ...showing(withSecretsOf(entry, get().document, contracts)) });
    }

    return {
      document,
      revision,
      past: [],
      future: [],
      save: { kind: "saved" },
      typing: false,
      selected: [],

      edit(edited, burst) {
        const state = get();
        if (sameValue(edited.document, state.document)) return;
        const next = showing(edited.document, edited.selected);
        if (edited.selected) set({ focus: undefined });
        if (sameButForSecrets(edited.document, state.document, contracts)) return set(next);

        const continues = burst !== undefined && last?.burst === burst && Date.now() - last.at < BURST_MS;
        last = { burst, at: Date.now() };
        const past = continues ? state.past : [...state.past, remembered()].slice(-HISTORY_LENGTH);
        set({ ...next, past, future: [], typing: burst !== undefined });
      },
      undo() {
        const { past, future } = get();
        const entry = past.at(-1);
        if (entry) restore(entry, { past: past.slice(0, -1), future: [...future, remembered()] });
      },
      redo() {
        const { past, future } = get();
        const entry = future.at(-1);
        if (entry) restore(entry, { past: [...past, remembered()], future: future.slice(0, -1) });
      },
      select(selected, field) {
        set({
          selected,
          focus: field === undefined ? undefined : { field, asked: (get().focus?.asked ?? 0) + 1 },
        });
      },
      adopt(draft) {
        last = undefined;
        set({ ...showing(draft.document), revision: draft.revision, past: [], future: [] });
      },
      show: (popup) => set({ popup }),
      togglePanel: (id) => set({ panel: get().panel === id ? undefined : id, litRun: undefined }),
      light: (litRun) => set({ litRun }),
    };
  });
}
