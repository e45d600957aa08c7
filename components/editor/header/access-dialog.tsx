import { Loader, Modal, MultiSelect, Switch, Text } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useTRPC } from "@/components/api/trpc";
import { useRefreshPipelines } from "@/components/pipelines/use-refresh";
import { useCabinet } from "@/components/shell/cabinet-context";
import { DialogForm } from "@/components/ui/dialog-form";
import { ErrorNotice } from "@/components/ui/error-notice";
import { LockedFeature } from "@/components/ui/locked-feature";
import { notifyDone } from "@/components/ui/notify";
import type { Outputs } from "@/server/api/trpc/router";
import { useSession } from "../session";

type Access = Outputs["portals"]["access"];

/** Closes a canvas, or opens it again. */
export function AccessDialog({ onClose }: { onClose(): void }) {
  const { id, closed } = useSession().pipeline;
  const { data, error, refetch } = useQuery(useTRPC().portals.access.queryOptions({ id }, { gcTime: 0 }));
  const isLocked = !useCabinet().cabinet.plan.pro && !closed;
  return (
    <Modal opened onClose={onClose} title="Who can open this canvas">
      {isLocked && (
        <LockedFeature title="Closed canvases are part of PRO">
          A closed canvas keeps its prompts, knowledge and traces to the members that it lists.
        </LockedFeature>
      )}
      {!isLocked && <ErrorNotice error={error} onRetry={refetch} />}
      {!isLocked && !data && !error && <Loader size="sm" display="block" mx="auto" my="xl" />}
      {!isLocked && data && <AccessForm access={data} onClose={onClose} />}
    </Modal>
  );
}

function AccessForm({ access, onClose }: { access: Access; onClose(): void }) {
  const { id } = useSession().pipeline;
  const { person } = useCabinet();
  const refresh = useRefreshPipelines();
  const others = access.members.filter(({ role }) => role !== "owner" && role !== "admin");
  const [closed, setClosed] = useState(access.closed);
  const [members, setMembers] = useState(() =>
    others.filter((member) => member.listed || member.id === person.id).map((member) => member.id),
  );
  const [privateRoles, setPrivateRoles] = useState(() =>
    access.roles.filter((role) => role.private).map((role) => role.id),
  );

  async function onSuccess() {
    await refresh();
    notifyDone(closed ? "The canvas is closed." : "The canvas is open to every member.");
    onClose();
  }
  const save = useMutation(
    useTRPC().portals.setAccess.mutationOptions({ onSuccess, meta: { silent: true } }),
  );

  return (
    <DialogForm
      mutation={save}
      submitLabel="Save"
      onSubmit={() => save.mutate({ id, closed, members, privateRoles })}
      onCancel={onClose}
    >
      <Switch
        label="Closed canvas"
        description="Other members see its mirrors and its answers. They never see its nodes, prompts, knowledge or runs, with an API key either."
        checked={closed}
        onChange={(event) => setClosed(event.currentTarget.checked)}
      />
      {closed && (
        <MultiSelect
          searchable
          hidePickedOptions
          label="Members who can open it"
          description="The cabinet's owners and admins always can."
          placeholder={others.length > 0 ? "Add a member" : "Every member is an owner or an admin"}
          data={others.map((member) => ({ value: member.id, label: member.email }))}
          value={members}
          onChange={setMembers}
        />
      )}
      {closed && access.roles.length > 0 && (
        <MultiSelect
          searchable
          hidePickedOptions
          label="Private roles"
          description="Only this canvas can use them, and only those who can open it can read them."
          placeholder="Add a role"
          data={access.roles.map((role) => ({ value: role.id, label: role.name }))}
          value={privateRoles}
          onChange={setPrivateRoles}
        />
      )}
      {!closed && access.closed && (
        <Text size="xs" c="dimmed">
          Every member will be able to read it, with its past runs and its private roles.
        </Text>
      )}
      {closed && !access.closed && (
        <Text size="xs" c="dimmed">
          The routes that already lead into it stay. Its members can remove them on Routes.
        </Text>
      )}
    </DialogForm>
  );
}
