"use client";

import { useMutation } from "@tanstack/react-query";
import { useTRPCClient } from "@/components/api/trpc";
import { confirm } from "@/components/ui/confirm";
import { RowActions } from "@/components/ui/row-actions";
import type { Named } from "@/server/graph/references";
import { useRefreshAgents } from "./use-refresh";

interface ItemActionsProps {
  kind: "model" | "role" | "mission";
  item: Named & { usedBy: Named[] };
  onEdit(): void;
}

export function ItemActions({ kind, item: { id, name, usedBy }, onEdit }: ItemActionsProps) {
  const client = useTRPCClient();
  const remove = useMutation({
    mutationFn: () => client[`${kind}s`].remove.mutate({ id }),
    onSuccess: useRefreshAgents(),
  });

  async function askToRemove() {
    const message = `A draft that names it needs another ${kind} before it can be published, and an earlier version that names it can't be republished.`;
    const question = { title: `Delete “${name}”?`, message, confirmLabel: `Delete ${kind}` };
    // The server refuses one that is in use, and says what to do.
    if (usedBy.length > 0 || (await confirm(question))) remove.mutate();
  }

  return <RowActions name={name} removing={remove.isPending} onEdit={onEdit} onRemove={askToRemove} />;
}
