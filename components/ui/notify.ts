import { notifications } from "@mantine/notifications";
import { messageOf } from "@/components/api/trpc";

const closeButtonProps = { "aria-label": "Dismiss" };

export function notifyDone(message: string): void {
  notifications.show({ message, color: "teal", withBorder: true, role: "status", closeButtonProps });
}

export function notifyError(error: unknown): void {
  const message = messageOf(error);
  notifications.show({
    id: message,
    message,
    color: "red",
    withBorder: true,
    autoClose: 10_000,
    closeButtonProps,
  });
}
