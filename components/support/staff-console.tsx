"use client";

import { Button, Group, Paper, Stack, TextInput, Title } from "@mantine/core";
import { IconLifebuoy, IconSearch } from "@tabler/icons-react";
import { skipToken, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useTRPC } from "@/components/api/trpc";
import { EmptyState } from "@/components/ui/empty-state";
import { ErrorNotice } from "@/components/ui/error-notice";
import type { Outputs } from "@/server/api/trpc/router";
import { StandingCard } from "./standing-card";

/** A grant shows up without a reload, and so does its end. */
const live = { refetchInterval: 5000 };

export function StaffConsole({ initial }: { initial: Outputs["staff"]["cabinets"] }) {
  const trpc = useTRPC();
  const [typed, setTyped] = useState("");
  const [id, setId] = useState("");
  const found = useQuery(trpc.staff.find.queryOptions(id ? { id } : skipToken, live));
  const { data: cabinets } = useQuery(
    trpc.staff.cabinets.queryOptions(undefined, { ...live, initialData: initial }),
  );
  const others = cabinets.filter((cabinet) => cabinet.id !== found.data?.cabinet.id);

  return (
    <Stack>
      <form
        role="search"
        onSubmit={(event) => {
          event.preventDefault();
          setId(/\/runs\/([\w-]+)/.exec(typed)?.[1] ?? typed.trim());
        }}
      >
        <Group gap="xs">
          <TextInput
            aria-label="Id of a cabinet or a run"
            placeholder="Paste the id of a cabinet or a run, or the address of a run"
            flex={1}
            maxLength={200}
            leftSection={<IconSearch size={15} />}
            value={typed}
            onChange={(event) => setTyped(event.currentTarget.value)}
          />
          <Button type="submit" loading={found.isLoading}>
            Find
          </Button>
        </Group>
      </form>
      <ErrorNotice error={found.error} />
      {found.data && <StandingCard {...found.data} />}
      {others.length > 0 && (
        <Title order={2} size="h3" mt="md">
          Grants, and your open requests
        </Title>
      )}
      {others.map((cabinet) => (
        <StandingCard key={cabinet.id} cabinet={cabinet} />
      ))}
      {cabinets.length === 0 && !found.data && (
        <Paper withBorder radius="lg">
          <EmptyState icon={<IconLifebuoy />} title="No cabinet has granted access">
            Ask the customer for a run&apos;s id, or for the cabinet&apos;s id from their Settings. Find it
            here, and ask for access.
          </EmptyState>
        </Paper>
      )}
    </Stack>
  );
}
