"use client";

import { Button, Modal, Stack, Text, TextInput } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { IconUserPlus } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useTRPC } from "@/components/api/trpc";
import { useRefresh } from "@/components/api/use-refresh";
import { useCabinet } from "@/components/shell/cabinet-context";
import { Choices } from "@/components/ui/choices";
import { CopyField } from "@/components/ui/copy-field";
import { DialogForm } from "@/components/ui/dialog-form";
import type { MemberRole } from "@/server/access/actor";
import { rolesOfferedBy } from "./member-roles";

export function InviteButton() {
  const [opened, { open, close }] = useDisclosure();
  return (
    <>
      <Button leftSection={<IconUserPlus size={15} />} onClick={open}>
        Invite someone
      </Button>
      <Modal opened={opened} onClose={close} title="Invite someone">
        <InviteForm onClose={close} />
      </Modal>
    </>
  );
}

function InviteForm({ onClose }: { onClose(): void }) {
  const { cabinet } = useCabinet();
  const refresh = useRefresh();
  const [email, setEmail] = useState("");
  const [role, setRole] = useState<MemberRole>("builder");
  const invite = useMutation(
    useTRPC().invitations.create.mutationOptions({ ...refresh(), meta: { silent: true } }),
  );

  if (invite.data) {
    return (
      <Stack>
        <Text size="sm">
          {invite.data.mailed
            ? `The invitation is on its way to ${email}. You can also pass its link on yourself.`
            : `No mail was sent, so pass this link on to ${email} yourself.`}{" "}
          It works once, for that address, for 7 days.
        </Text>
        <CopyField label="Invitation link" value={invite.data.link} />
        <Button ml="auto" onClick={onClose} autoFocus>
          Done
        </Button>
      </Stack>
    );
  }
  return (
    <DialogForm
      mutation={invite}
      submitLabel="Invite"
      onSubmit={() => invite.mutate({ email, role })}
      onCancel={onClose}
    >
      <TextInput
        label="Email"
        type="email"
        placeholder="name@example.com"
        required
        withAsterisk={false}
        data-autofocus
        value={email}
        onChange={(event) => setEmail(event.currentTarget.value)}
      />
      <Choices label="Role" options={rolesOfferedBy(cabinet.role)} value={role} onChange={setRole} />
    </DialogForm>
  );
}
