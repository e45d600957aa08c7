import { ActionIcon, Button, Group, Input, Stack, TextInput } from "@mantine/core";
import { IconPlus, IconX } from "@tabler/icons-react";
import type { Pairs } from "./test-store";

interface PairRowsProps {
  label: string;
  /** One row, such as "header". */
  noun: string;
  pairs: Pairs;
  onChange(pairs: Pairs): void;
}

export function PairRows({ label, noun, pairs, onChange }: PairRowsProps) {
  return (
    <Stack gap={4} role="group" aria-label={label}>
      <Group justify="space-between">
        <Input.Label labelElement="div">{label}</Input.Label>
        <Button
          size="compact-xs"
          variant="subtle"
          leftSection={<IconPlus size={12} />}
          onClick={() => onChange([...pairs, ["", ""]])}
        >
          Add {noun}
        </Button>
      </Group>
      {pairs.map(([name, value], index) => (
        <Group key={index} gap={4} wrap="nowrap">
          <TextInput
            size="xs"
            flex={2}
            aria-label={`Name of ${noun} ${index + 1}`}
            placeholder="Name"
            value={name}
            onChange={(event) => onChange(pairs.with(index, [event.currentTarget.value, value]))}
          />
          <TextInput
            size="xs"
            flex={3}
            aria-label={`Value of ${noun} ${index + 1}`}
            placeholder="Value"
            value={value}
            onChange={(event) => onChange(pairs.with(index, [name, event.currentTarget.value]))}
          />
          <ActionIcon
            aria-label={`Remove ${noun} ${index + 1}`}
            onClick={() => onChange(pairs.toSpliced(index, 1))}
          >
            <IconX size={14} />
          </ActionIcon>
        </Group>
      ))}
    </Stack>
  );
}
