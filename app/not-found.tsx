import { Center } from "@mantine/core";
import { IconMapQuestion } from "@tabler/icons-react";
import { EmptyState } from "@/components/ui/empty-state";
import { LinkButton } from "@/components/ui/link-button";

export const metadata = { title: "Page not found" };

export default function NotFound() {
  return (
    <Center mih="80dvh">
      <EmptyState
        icon={<IconMapQuestion />}
        title="Page not found"
        action={<LinkButton href="/">Go to the start</LinkButton>}
      >
        It may have been deleted, belong to another cabinet, or not be open to you. Check the address, or
        switch cabinets.
      </EmptyState>
    </Center>
  );
}
