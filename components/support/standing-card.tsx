"use client";

import { Badge, Button, Group, TextInput } from "@mantine/core";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import { useTRPC } from "@/components/api/trpc";
import { Section } from "@/components/ui/section";
import { Time } from "@/components/ui/time";
import type { Outputs } from "@/server/api/trpc/router";
import { describeGrant } from "./describe-grant";

/** Where staff stand with one cabinet: inside it, waiting for an answer, or yet to ask. */
export function StandingCard({ cabinet: { id, grant, requested }, run }: Outputs["staff"]["find"]) {
  const open = useMutation(
    useTRPC().cabinets.open.mutationOptions({
      onSuccess: () => location.assign(run ? `/runs/${run}` : "/runs"),
    }),
  );
  if (grant) {
    return (
      <Section
        title={grant.cabinetName}
        description={
          <>
            Access ends <Time value={grant.expiresAt} />. {describeGrant(grant)}.
          </>
        }
        action={
          <Button loading={open.isPending} onClick={() => open.mutate({ cabinet: id })}>
            {run ? "Open the run" : "Open its runs"}
          </Button>
        }
      />
    );
  }
  return (
    <Section
      title={`${run ? "This run is in cabinet" : "Cabinet"} ${id}`}
      description="You can see nothing in it until one of its admins grants access."
      action={
        <Badge color={requested ? "yellow" : "gray"}>
          {requested ? "Waiting for an admin" : "No access"}
        </Badge>
      }
    >
      {!requested && <RequestForm cabinet={id} />}
    </Section>
  );
}

function RequestForm({ cabinet }: { cabinet: string }) {
  const trpc = useTRPC();
  const queryClient = useQueryClient();
  const [reason, setReason] = useState("");
  const request = useMutation(
    trpc.staff.requestAccess.mutationOptions({
      onSuccess: () => queryClient.invalidateQueries(trpc.staff.pathFilter()),
    }),
  );
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        request.mutate({ cabinet, reason });
      }}
    >
      <Group gap="xs" align="flex-end">
        <TextInput
          label="Reason, for its admins"
          placeholder="What you need to look into"
          flex={1}
          required
          withAsterisk={false}
          maxLength={500}
          value={reason}
          onChange={(event) => setReason(event.currentTarget.value)}
        />
        <Button type="submit" variant="default" loading={request.isPending}>
          Ask for access
        </Button>
      </Group>
    </form>
  );
}
