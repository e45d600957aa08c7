"use client";

import { ActionIcon, Tooltip } from "@mantine/core";
import { useClipboard } from "@mantine/hooks";
import { IconCheck, IconCopy } from "@tabler/icons-react";

interface CopyIconProps {
  label: string;
  /** Called at the click, so a large value is spelled out only when someone wants it. */
  text(): string;
  className?: string;
}

export function CopyIcon({ label, text, className }: CopyIconProps) {
  const { copy, copied, error } = useClipboard();
  const hint = error ? "The browser refused. Select the text to copy it." : label;
  return (
    <Tooltip label={copied ? "Copied" : hint}>
      <ActionIcon
        aria-label={label}
        className={className}
        variant="subtle"
        color={copied ? "teal" : "gray"}
        size={22}
        onClick={() => copy(text())}
      >
        {copied ? <IconCheck size={14} /> : <IconCopy size={14} />}
      </ActionIcon>
    </Tooltip>
  );
}
