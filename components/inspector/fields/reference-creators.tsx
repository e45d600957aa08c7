import { useQuery } from "@tanstack/react-query";
import type { ComponentType } from "react";
import {
  EditMission,
  EditModel,
  EditRole,
  NewMission,
  NewModel,
  NewRole,
} from "@/components/agents/reference-dialogs";
import { useTRPC } from "@/components/api/trpc";
import { CredentialForm } from "@/components/credentials/credential-form";
import { NewBase } from "@/components/knowledge/base-forms";
import type { ReferenceKind } from "@/server/graph/contract";
import { fixedOriginOf } from "@/server/graph/origin";
import type { Named, References } from "@/server/graph/references";
import { place, type PlacedField } from "@/server/graph/walk-fields";
import { textOf } from "./stored";

export interface CreatorProps {
  pipelineId: string;
  /** The field that will hold the new one. Its siblings may suggest defaults. */
  placed: PlacedField;
  onCreated(created: Named): void;
  onClose(): void;
}

export interface EditorProps {
  id: string;
  pipelineId: string;
  references: References;
  onClose(): void;
}

function NewCredential({ placed: { group }, onCreated, onClose }: CreatorProps) {
  const urls = Object.entries(group.fields)
    .map(([name, field]) => place(group, name, field))
    .filter(({ field }) => field.kind === "template" && field.placement === "url");
  const url = urls.find(({ applies }) => applies);
  // A node whose URL field is hidden takes its whole address from the credential.
  const kind = urls.length > 0 && !url ? "url" : undefined;
  const origin = fixedOriginOf(textOf(url?.value));
  return <CredentialForm opened kind={kind} origin={origin} onSaved={onCreated} onClose={onClose} />;
}

function EditCredential({ id, onClose }: EditorProps) {
  const { data } = useQuery(useTRPC().credentials.get.queryOptions({ id }, { gcTime: 0 }));
  return data && <CredentialForm opened credential={data} onClose={onClose} />;
}

/** The dialogs behind "New…". A kind that isn't here can only be chosen. */
export const creators: Partial<Record<ReferenceKind, ComponentType<CreatorProps>>> = {
  credential: NewCredential,
  model: NewModel,
  role: NewRole,
  mission: NewMission,
  knowledge: NewBase,
};

/** The dialogs behind "Edit". */
export const editors: Partial<Record<ReferenceKind, ComponentType<EditorProps>>> = {
  credential: EditCredential,
  model: EditModel,
  role: EditRole,
  mission: EditMission,
};
