import { Box, Group, Text, Title } from "@mantine/core";
import type { ReactNode } from "react";

interface PageProps {
  title: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
  /** The widest that the content grows, in pixels. */
  width?: number;
  children: ReactNode;
}

/** A page that scrolls, with a heading. A canvas fills the viewport instead, and doesn't use this. */
export function Page({ title, description, actions, width = 1120, children }: PageProps) {
  return (
    <Box maw={width} mx="auto" px={{ base: "md", sm: 40 }} py={32}>
      <Group justify="space-between" align="flex-start" mb="xl" component="header">
        <Box flex="1 1 16rem">
          <Title order={1}>{title}</Title>
          {description && (
            <Text c="dimmed" size="sm" mt={4} component="div">
              {description}
            </Text>
          )}
        </Box>
        {actions && <Group gap="xs">{actions}</Group>}
      </Group>
      {children}
    </Box>
  );
}
