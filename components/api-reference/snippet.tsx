"use client";

import { Box, Code } from "@mantine/core";
import { CopyIcon } from "@/components/values/copy-icon";

/** Lines to paste into a terminal or a file. */
export function Snippet({ label, text }: { label: string; text: string }) {
  return (
    <Box pos="relative" role="group" aria-label={label}>
      <Code block p="sm" pr={40} bdrs="md" tabIndex={0}>
        {text}
      </Code>
      <Box pos="absolute" top={8} right={8}>
        <CopyIcon label={`Copy ${label}`} text={() => text} />
      </Box>
    </Box>
  );
}
