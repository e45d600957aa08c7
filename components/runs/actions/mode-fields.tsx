import {
  Alert,
  Checkbox,
  Input,
  SegmentedControl,
  Stack,
  Text,
  type SegmentedControlItem,
} from "@mantine/core";
import { IconAlertTriangle } from "@tabler/icons-react";
import { useCabinet } from "@/components/shell/cabinet-context";
import type { RunMode } from "@/server/runtime/run";

export interface ModeChoice {
  mode: RunMode;
  skipModels: boolean;
}

interface SwitchProps<Choice extends string> {
  label: string;
  value: Choice;
  choices: SegmentedControlItem<Choice>[];
  onChange(value: Choice): void;
}

export function ChoiceSwitch<Choice extends string>({ label, choices, ...control }: SwitchProps<Choice>) {
  return (
    <Input.Wrapper label={label} labelElement="div">
      <SegmentedControl aria-label={label} fullWidth size="xs" mt={3} data={choices} {...control} />
    </Input.Wrapper>
  );
}

interface ModeFieldsProps {
  value: ModeChoice;
  onChange(value: ModeChoice): void;
  /** Where a simulation takes the results of the calls that it skips. */
  children: string;
}

export function ModeFields({ value, onChange, children }: ModeFieldsProps) {
  const { support } = useCabinet();
  return (
    <Stack gap={8}>
      <ChoiceSwitch<RunMode>
        label="Mode"
        value={value.mode}
        choices={[
          { value: "simulation", label: "Simulation" },
          { value: "real", label: "Real", disabled: support?.realReplays === false },
        ]}
        onChange={(mode) => onChange({ ...value, mode })}
      />
      {value.mode === "real" ? (
        <Alert color="yellow" p="xs" icon={<IconAlertTriangle size={16} />}>
          This is for real: calls are made, messages are sent, and none of it can be taken back.
        </Alert>
      ) : (
        <>
          <Text size="xs" c="dimmed">
            Nothing is sent, except to models. {children}
            {support?.realReplays === false && " The customer's grant allows no real replays."}
          </Text>
          <Checkbox
            size="xs"
            label="Skip model calls too"
            checked={value.skipModels}
            onChange={(event) => onChange({ ...value, skipModels: event.currentTarget.checked })}
          />
        </>
      )}
    </Stack>
  );
}
