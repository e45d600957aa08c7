"use client";

import { Alert, Anchor, Button, Stack } from "@mantine/core";
import { IconAlertCircle } from "@tabler/icons-react";
import Link from "next/link";
import { messageOf, refusalOf } from "@/components/api/trpc";

interface ErrorNoticeProps {
  /** A failed call's error, or a message. With none, nothing is shown. */
  error: unknown;
  title?: string;
  onRetry?: () => void;
}

export function ErrorNotice({ error, title, onRetry }: ErrorNoticeProps) {
  if (!error) return null;
  return (
    <Alert color="red" icon={<IconAlertCircle size={18} />} title={title} p="sm">
      <Stack gap="xs" align="flex-start">
        <span>{messageOf(error)}</span>
        {refusalOf(error)?.kind === "plan" && (
          <Anchor component={Link} href="/settings/billing" size="sm">
            See the plans
          </Anchor>
        )}
        {onRetry && (
          <Button variant="default" size="xs" onClick={() => onRetry()}>
            Try again
          </Button>
        )}
      </Stack>
    </Alert>
  );
}
