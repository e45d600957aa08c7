import { ActionIcon, Group, Menu, Select, Text, Title } from "@mantine/core";
import { IconDots, IconPencil, IconPlus, IconTrash } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useTRPC } from "@/components/api/trpc";
import { useEditor, useSession } from "@/components/editor/session";
import { confirm } from "@/components/ui/confirm";
import type { Outputs } from "@/server/api/trpc/router";
import { formatCount } from "@/server/graph/amounts";
import { fieldsOf } from "@/server/graph/walk-fields";
import { BaseDialog } from "./base-forms";
import { useRefreshKnowledge } from "./use-refresh";

export type Base = Outputs["knowledgeBases"]["list"]["items"][number];

interface BaseHeadingProps {
  base: Base;
  bases: Base[];
  onChoose(id: string): void;
  onNew(): void;
}

export function BaseHeading({ base, bases, onChoose, onNew }: BaseHeadingProps) {
  const { contracts, readOnly } = useSession();
  const nodes = useEditor((state) => state.document.nodes);
  const users = nodes.filter((node) =>
    fieldsOf(contracts, node).some(({ value }) => value === base.id),
  ).length;
  return (
    <div>
      <Group gap="xs" wrap="nowrap" justify="space-between">
        {bases.length > 1 ? (
          <Select
            aria-label="Knowledge base"
            flex={1}
            allowDeselect={false}
            data={bases.map(({ id, name }) => ({ value: id, label: name }))}
            value={base.id}
            onChange={(id) => id && onChoose(id)}
          />
        ) : (
          <Title order={2} lineClamp={1}>
            {base.name}
          </Title>
        )}
        {!readOnly && <BaseMenu base={base} onNew={onNew} />}
      </Group>
      <Text size="xs" c="dimmed" mt={4}>
        {formatCount(base.files, "file")} · {formatCount(base.passages, "passage")}
        {users > 0 && ` · searched by ${formatCount(users, "agent")}`}
      </Text>
      {users === 0 && (
        <Text size="xs" c="dimmed" mt={4}>
          No agent searches it yet. In the editor, give an agent the tool Knowledge search.
        </Text>
      )}
    </div>
  );
}

function BaseMenu({ base, onNew }: Pick<BaseHeadingProps, "base" | "onNew">) {
  const { pipeline } = useSession();
  const [renaming, setRenaming] = useState(false);
  const remove = useMutation(
    useTRPC().knowledgeBases.remove.mutationOptions({ onSuccess: useRefreshKnowledge() }),
  );
  const close = () => setRenaming(false);

  async function askToRemove() {
    const message = "Its files go with it. This can't be undone.";
    if (await confirm({ title: `Delete “${base.name}”?`, message, confirmLabel: "Delete knowledge base" }))
      remove.mutate({ id: base.id });
  }

  return (
    <>
      <Menu position="bottom-end">
        <Menu.Target>
          <ActionIcon
            variant="subtle"
            color="gray"
            aria-label={`Actions for ${base.name}`}
            loading={remove.isPending}
          >
            <IconDots size={16} />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item leftSection={<IconPlus size={15} />} onClick={onNew}>
            New knowledge base
          </Menu.Item>
          <Menu.Item leftSection={<IconPencil size={15} />} onClick={() => setRenaming(true)}>
            Rename
          </Menu.Item>
          <Menu.Divider />
          <Menu.Item color="red" leftSection={<IconTrash size={15} />} onClick={askToRemove}>
            Delete
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      {renaming && <BaseDialog pipelineId={pipeline.id} base={base} onSaved={close} onClose={close} />}
    </>
  );
}
