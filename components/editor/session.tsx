"use client";

import { useQuery } from "@tanstack/react-query";
import {
  createContext,
  use,
  useDeferredValue,
  useMemo,
  useRef,
  useState,
  type ReactNode,
  type RefObject,
} from "react";
import { useStore } from "zustand";
import { useTRPC } from "@/components/api/trpc";
import type { CanvasHandle } from "@/components/canvas/canvas";
import { useCabinet } from "@/components/shell/cabinet-context";
import type { Outputs } from "@/server/api/trpc/router";
import type { Contracts } from "@/server/graph/contract";
import { isBlocking, type Problem } from "@/server/graph/problem";
import type { References } from "@/server/graph/references";
import { deferredCode } from "./deferred";
import type { Autosave } from "./draft/autosave";
import { useAutosave } from "./draft/use-autosave";
import { createEditorStore, type EditorState, type EditorStore } from "./store";

/** It brings the expression parser and the pattern engine, which the first view can do without. */
const useValidator = deferredCode(async () => (await import("@/server/graph/validate")).validate);

type Pipeline = Outputs["pipelines"]["get"];

/** One open pipeline. It lasts across its tabs, so saving goes on and undo still works after a look at Runs. */
export interface Session {
  /** As the server last described it. The draft being edited is the store's. */
  pipeline: Pipeline;
  contracts: Contracts;
  references: References;
  readOnly: boolean;
  store: EditorStore;
  /** Await its `flush()` before asking the server to do anything with the draft. */
  autosave: Autosave;
  /** Empty while another tab than Editor is shown. */
  canvas: RefObject<CanvasHandle | null>;
}

const SessionContext = createContext<Session | undefined>(undefined);
const ProblemsContext = createContext<Problem[]>([]);

type SessionProviderProps = Pick<Session, "pipeline" | "contracts" | "references"> & {
  /** Those of the draft as it was loaded. */
  problems: Problem[];
  children: ReactNode;
};

export function SessionProvider({ children, problems, ...loaded }: SessionProviderProps) {
  const trpc = useTRPC();
  const { id } = loaded.pipeline;
  const { data: pipeline } = useQuery(
    trpc.pipelines.get.queryOptions({ id }, { initialData: loaded.pipeline }),
  );
  const { data: references } = useQuery(
    trpc.pipelines.references.queryOptions({ id }, { initialData: loaded.references }),
  );

  const readOnly = !useCabinet().can("build");
  const [contracts] = useState(loaded.contracts);
  const [store] = useState(() => createEditorStore(loaded.pipeline, contracts));
  const autosave = useAutosave(store, contracts, pipeline, readOnly);
  const canvas = useRef<CanvasHandle>(null);
  const session = useMemo(
    () => ({ pipeline, contracts, references, readOnly, store, autosave, canvas }),
    [pipeline, contracts, references, readOnly, store, autosave],
  );

  return (
    <SessionContext value={session}>
      <Validation loaded={problems}>{children}</Validation>
    </SessionContext>
  );
}

/** Validation trails the edit by a render, so typing never waits for it. */
function Validation({ loaded, children }: { loaded: Problem[]; children: ReactNode }) {
  const { contracts, references } = useSession();
  const document = useDeferredValue(useEditor((state) => state.document));
  const refused = useEditor(({ save }) => (save.kind === "refused" ? save.problems : undefined));
  const validate = useValidator().code;
  const problems = useMemo(() => {
    const all = [...(refused ?? []), ...(validate?.(document, contracts, references) ?? loaded)];
    return all.toSorted((a, b) => Number(isBlocking(b)) - Number(isBlocking(a)));
  }, [document, contracts, references, refused, validate, loaded]);
  return <ProblemsContext value={problems}>{children}</ProblemsContext>;
}

export function useSession(): Session {
  const session = use(SessionContext);
  if (!session) throw new Error("useSession needs a pipeline's layout around it.");
  return session;
}

export function useEditor<Slice>(select: (state: EditorState) => Slice): Slice {
  return useStore(useSession().store, select);
}

/** The draft's problems, those that block publishing first. */
export function useProblems(): Problem[] {
  return use(ProblemsContext);
}
