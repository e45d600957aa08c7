import { Text, Title } from "@mantine/core";
import type { ReactNode } from "react";

export function EntranceHeading({ title, children }: { title: string; children?: ReactNode }) {
  return (
    <div>
      <Title order={1}>{title}</Title>
      {children && (
        <Text c="dimmed" size="sm" mt={6}>
          {children}
        </Text>
      )}
    </div>
  );
}
