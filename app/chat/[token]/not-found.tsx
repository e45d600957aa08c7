import { Center } from "@mantine/core";
import { IconMessageCircleOff } from "@tabler/icons-react";
import { EmptyState } from "@/components/ui/empty-state";

export default function NoChat() {
  return (
    <Center component="main" h="100dvh">
      <EmptyState icon={<IconMessageCircleOff />} title="This chat isn't available">
        Try again later. If it is yours, check its address, and that its pipeline is published.
      </EmptyState>
    </Center>
  );
}
