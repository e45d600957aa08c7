"use client";

import { Button, Center, Code } from "@mantine/core";
import { IconAlertTriangle } from "@tabler/icons-react";
import { EmptyState } from "@/components/ui/empty-state";

export default function ErrorPage({ error }: { error: Error & { digest?: string } }) {
  return (
    <Center mih="80dvh">
      <EmptyState
        icon={<IconAlertTriangle />}
        title="This page couldn't be shown"
        action={<Button onClick={() => location.reload()}>Reload the page</Button>}
      >
        Reloading usually helps, and saved work is safe.
        {error.digest && (
          <>
            {" "}
            If it repeats, give the operator the reference <Code>{error.digest}</Code>.
          </>
        )}
      </EmptyState>
    </Center>
  );
}
