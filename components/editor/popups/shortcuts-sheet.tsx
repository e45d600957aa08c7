import { Group, Modal, SimpleGrid, Stack, Text, Title } from "@mantine/core";
import { commands, type Command } from "../commands";
import { Shortcut } from "../shortcut";

type Row = Pick<Command, "label" | "keys">;

const sections: Record<string, Row[]> = {
  Build: [
    commands.addAfter,
    commands.addBefore,
    commands.addBranch,
    commands.connect,
    commands.disconnect,
    commands.earlier,
    commands.later,
    commands.menu,
  ],
  Edit: [
    commands.undo,
    commands.redo,
    commands.duplicate,
    commands.copy,
    commands.cut,
    commands.paste,
    commands.remove,
    { label: "Move", keys: ["shift+Arrows"] },
  ],
  Select: [
    { label: "Go from node to node", keys: ["Arrows"] },
    commands.open,
    commands.find,
    commands.selectAll,
    { label: "Select several", keys: ["shift+Click or drag"] },
    { label: "Leave the fields, or deselect", keys: ["Esc"] },
  ],
  View: [
    { label: "Zoom in", keys: ["+"] },
    { label: "Zoom out", keys: ["-"] },
    { label: "Zoom at the pointer", keys: ["mod+Scroll"] },
    { label: "Actual size", keys: ["0"] },
    { label: "Fit to view", keys: ["1"] },
    commands.tidy,
  ],
};

export function ShortcutsSheet({ onClose }: { onClose(): void }) {
  return (
    <Modal opened onClose={onClose} title={commands.shortcuts.label} size={680} returnFocus={false}>
      <SimpleGrid cols={{ base: 1, sm: 2 }} spacing={40} verticalSpacing="lg">
        {Object.entries(sections).map(([title, rows]) => (
          <Stack key={title} gap={6}>
            <Title order={3} size="h4" c="dimmed">
              {title}
            </Title>
            {rows.map(({ label, keys }) => (
              <Group key={label} justify="space-between" wrap="nowrap">
                <Text size="sm">{label}</Text>
                <Shortcut keys={keys[0]} />
              </Group>
            ))}
          </Stack>
        ))}
      </SimpleGrid>
    </Modal>
  );
}
