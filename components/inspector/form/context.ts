import { createContext, use } from "react";
import type { KeyTypes } from "@/server/expressions/types";
import type { Scope } from "@/server/expressions/value";
import type { Contracts, FieldKind, FieldOf } from "@/server/graph/contract";
import type { Analysis } from "@/server/graph/key-flow";
import type { Problem } from "@/server/graph/problem";
import type { References } from "@/server/graph/references";
import type { PlacedField } from "@/server/graph/walk-fields";
import type { LastRun } from "./last-run";
import type { NodeForm } from "./use-node-form";

export interface ReceiverAddress {
  id: string;
  kind: string;
  url?: string;
}

/** What an expression can read at one field. */
export interface FieldScope {
  keys: KeyTypes;
  /** Those keys' values on the last run. */
  values?: Scope;
}

export interface Form extends NodeForm {
  pipelineId: string;
  contracts: Contracts;
  references: References;
  receivers: ReceiverAddress[];
  /** This node's. */
  problems: Problem[];
  focusField?: string;
  readOnly: boolean;
  lastRun?: LastRun;
  analysis: Analysis;
  scopeAt(path?: string): FieldScope;
}

export interface FieldProps<Kind extends FieldKind> {
  placed: PlacedField;
  field: FieldOf<Kind>;
}

export const FormContext = createContext<Form | undefined>(undefined);

export function useForm(): Form {
  const form = use(FormContext);
  if (!form) throw new Error("A field is drawn only inside the inspector.");
  return form;
}
