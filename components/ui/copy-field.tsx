"use client";

import { TextInput } from "@mantine/core";
import { CopyIcon } from "@/components/values/copy-icon";

/** Text to take elsewhere: a key, a link, an id. */
export function CopyField({ label, value }: { label: string; value: string }) {
  return (
    <TextInput
      label={label}
      value={value}
      readOnly
      onFocus={(event) => event.currentTarget.select()}
      styles={{ input: { fontFamily: "var(--mantine-font-family-monospace)", fontSize: 12 } }}
      rightSection={<CopyIcon label="Copy" text={() => value} />}
    />
  );
}
