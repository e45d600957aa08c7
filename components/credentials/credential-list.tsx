"use client";

import { Button } from "@mantine/core";
import { IconKey, IconPlus } from "@tabler/icons-react";
import { useInfiniteQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useTRPC } from "@/components/api/trpc";
import { useCabinet } from "@/components/shell/cabinet-context";
import { EmptyState } from "@/components/ui/empty-state";
import { ErrorNotice } from "@/components/ui/error-notice";
import { Page } from "@/components/ui/page";
import { ShowOlder } from "@/components/ui/show-older";
import { TableCard } from "@/components/ui/table-card";
import type { Outputs } from "@/server/api/trpc/router";
import { CredentialForm } from "./credential-form";
import { CredentialRow } from "./credential-row";
import type { Credential } from "./kinds";

export function CredentialList({ firstPage }: { firstPage: Outputs["credentials"]["list"] }) {
  const trpc = useTRPC();
  const { can } = useCabinet();
  const [form, setForm] = useState<{ opened: boolean; credential?: Credential }>({ opened: false });
  const list = useInfiniteQuery(
    trpc.credentials.list.infiniteQueryOptions(
      {},
      {
        getNextPageParam: (page) => page.next,
        gcTime: 0,
      },
    ),
  );
  const credentials = (list.data?.pages ?? [firstPage]).flatMap((page) => page.items);

  const add = can("build") && (
    <Button leftSection={<IconPlus size={16} />} onClick={() => setForm({ opened: true })}>
      New credential
    </Button>
  );

  return (
    <Page
      title="Credentials"
      description="Secrets that many HTTP calls can share. Each is sent to one origin only."
      actions={credentials.length > 0 && add}
    >
      <ErrorNotice error={list.error} onRetry={list.refetch} />
      {credentials.length === 0 ? (
        <EmptyState icon={<IconKey />} title="No credentials yet" action={add}>
          Save a token, a password or a secret URL once, and pick it in any HTTP call. When it changes,
          replace it here, and every pipeline follows.
        </EmptyState>
      ) : (
        <TableCard label="Credentials" columns={["Name", "Origin", "Used by", "Last change", "Actions"]}>
          {credentials.map((credential) => (
            <CredentialRow
              key={credential.id}
              credential={credential}
              onEdit={() => setForm({ opened: true, credential })}
            />
          ))}
        </TableCard>
      )}
      <ShowOlder list={list} />
      <CredentialForm {...form} onClose={() => setForm({ ...form, opened: false })} />
    </Page>
  );
}
