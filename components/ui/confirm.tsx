import { Text } from "@mantine/core";
import { modals } from "@mantine/modals";
import type { ReactNode } from "react";

interface Question {
  title: string;
  /** What will happen. */
  message: ReactNode;
  /** The verb on the button. */
  confirmLabel: string;
  danger?: boolean;
}

/** Resolves to whether the person agreed. */
export function confirm({ title, message, confirmLabel, danger = true }: Question): Promise<boolean> {
  return new Promise((resolve) => {
    modals.openConfirmModal({
      title,
      children: (
        <Text size="sm" component="div">
          {message}
        </Text>
      ),
      labels: { confirm: confirmLabel, cancel: "Cancel" },
      confirmProps: { color: danger ? "red.8" : undefined },
      groupProps: { gap: "xs", mt: "lg" },
      onConfirm: () => resolve(true),
      onClose: () => resolve(false),
    });
  });
}
