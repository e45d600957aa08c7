import { Center, Group, Stack, Text, Title } from "@mantine/core";
import type { ReactNode } from "react";

interface EmptyStateProps {
  /** An element, such as `<IconKey />`. */
  icon?: ReactNode;
  title: string;
  action?: ReactNode;
  /** What to do next. */
  children?: ReactNode;
}

export function EmptyState({ icon, title, action, children }: EmptyStateProps) {
  return (
    <Stack align="center" gap={6} py={56} px="md" ta="center">
      {icon && (
        <Center
          w={48}
          h={48}
          mb={10}
          bdrs="lg"
          bg="var(--portico-accent-soft)"
          c="var(--portico-accent)"
          aria-hidden
        >
          {icon}
        </Center>
      )}
      <Title order={2}>{title}</Title>
      {children && (
        <Text c="dimmed" size="sm" maw={440} component="div">
          {children}
        </Text>
      )}
      {action && (
        <Group mt="sm" gap="xs" justify="center">
          {action}
        </Group>
      )}
    </Stack>
  );
}
