"use client";

import { ActionIcon, Group, Tooltip } from "@mantine/core";
import { IconPencil, IconTrash } from "@tabler/icons-react";
import { useCabinet } from "@/components/shell/cabinet-context";

interface RowActionsProps {
  name: string;
  editHint?: string;
  removing: boolean;
  onEdit(): void;
  onRemove(): void;
}

/** Edit and Delete for one item of a list. A viewer gets neither. */
export function RowActions({ name, editHint = "Edit", removing, onEdit, onRemove }: RowActionsProps) {
  if (!useCabinet().can("build")) return null;
  return (
    <Group gap={4} wrap="nowrap">
      <Tooltip label={editHint}>
        <ActionIcon variant="subtle" color="gray" aria-label={`Edit ${name}`} onClick={onEdit}>
          <IconPencil size={16} />
        </ActionIcon>
      </Tooltip>
      <Tooltip label="Delete">
        <ActionIcon
          variant="subtle"
          color="gray"
          aria-label={`Delete ${name}`}
          loading={removing}
          onClick={onRemove}
        >
          <IconTrash size={16} />
        </ActionIcon>
      </Tooltip>
    </Group>
  );
}
