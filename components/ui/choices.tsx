"use client";

import { Radio, Stack } from "@mantine/core";

interface ChoicesProps<Value extends string> {
  label: string;
  options: readonly { value: Value; label: string; description: string }[];
  value: Value;
  onChange(value: NoInfer<Value>): void;
}

/** A few options, each of which needs a line to explain it. */
export function Choices<Value extends string>({ label, options, value, onChange }: ChoicesProps<Value>) {
  return (
    <Radio.Group label={label} value={value} onChange={onChange}>
      <Stack gap="sm" mt={8}>
        {options.map((option) => (
          <Radio key={option.value} {...option} styles={{ description: { marginTop: 1 } }} />
        ))}
      </Stack>
    </Radio.Group>
  );
}
