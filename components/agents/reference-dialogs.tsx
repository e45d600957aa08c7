import { useQuery } from "@tanstack/react-query";
import { useTRPC } from "@/components/api/trpc";
import type { CreatorProps, EditorProps } from "@/components/inspector/fields/reference-creators";
import { ModelForm } from "./model-form";
import { PromptForm } from "./prompt-form";

export function NewModel({ onCreated, onClose }: CreatorProps) {
  return <ModelForm onSaved={onCreated} onClose={onClose} />;
}

export function NewRole({ pipelineId: id, onCreated, onClose }: CreatorProps) {
  const { data } = useQuery(useTRPC().pipelines.get.queryOptions({ id }));
  return (
    data && (
      <PromptForm
        kind="role"
        privateTo={data.closed ? id : undefined}
        onSaved={onCreated}
        onClose={onClose}
      />
    )
  );
}

export function NewMission({ pipelineId, onCreated, onClose }: CreatorProps) {
  return <PromptForm kind="mission" pipelineId={pipelineId} onSaved={onCreated} onClose={onClose} />;
}

export function EditModel({ id, onClose }: EditorProps) {
  const { data } = useQuery(useTRPC().models.get.queryOptions({ id }, { gcTime: 0 }));
  return data && <ModelForm model={data} onClose={onClose} />;
}

export function EditRole({ id, references, onClose }: EditorProps) {
  const role = references.role?.find((each) => each.id === id);
  return <PromptForm kind="role" prompt={role} privateTo={role?.pipelineId ?? undefined} onClose={onClose} />;
}

export function EditMission({ id, pipelineId, references, onClose }: EditorProps) {
  const prompt = references.mission?.find((mission) => mission.id === id);
  return <PromptForm kind="mission" pipelineId={pipelineId} prompt={prompt} onClose={onClose} />;
}
