import { Text, UnstyledButton } from "@mantine/core";
import { useState } from "react";

/** The first lines of a role or a mission. A click shows the rest, so that a viewer can read it too. */
export function PromptText({ name, text }: { name?: string; text: string }) {
  const [open, setOpen] = useState(false);
  return (
    <UnstyledButton
      w="100%"
      style={{ overflowWrap: "anywhere" }}
      aria-expanded={open}
      onClick={() => setOpen(!open)}
    >
      {name && (
        <Text component="span" display="block" size="sm" fw={550}>
          {name}
        </Text>
      )}
      <Text
        component="span"
        size="xs"
        c="dimmed"
        lineClamp={open ? undefined : 2}
        style={{ whiteSpace: open ? "pre-wrap" : undefined }}
      >
        {text}
      </Text>
    </UnstyledButton>
  );
}
