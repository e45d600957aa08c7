import { Button, Group, Textarea } from "@mantine/core";
import { IconCheck, IconX } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useState, type MouseEvent } from "react";
import { useTRPC } from "@/components/api/trpc";
import { useRefreshRuns } from "@/components/runs/use-run";
import { notifyDone } from "@/components/ui/notify";

export function Decision({ id }: { id: string }) {
  const trpc = useTRPC();
  const [comment, setComment] = useState("");
  const decide = useMutation(
    trpc.approvals.decide.mutationOptions({
      onSuccess: (_, { decision }) => notifyDone(decision === "approved" ? "Approved." : "Rejected."),
      onSettled: useRefreshRuns(),
    }),
  );

  function propsFor(decision: "approved" | "rejected") {
    return {
      disabled: decide.isPending || decide.isSuccess,
      loading: decide.isPending && decide.variables.decision === decision,
      onClick({ detail: clicks }: MouseEvent) {
        // By the second click of a double click, the next question may have moved under the pointer.
        if (clicks < 2) decide.mutate({ id, decision, comment });
      },
    };
  }

  return (
    <Group gap="xs" align="flex-end" justify="flex-end">
      <Textarea
        aria-label="Comment"
        placeholder="Add a comment (optional)"
        flex="1 1 18rem"
        autosize
        maxRows={6}
        maxLength={10_000}
        value={comment}
        onChange={(event) => setComment(event.currentTarget.value)}
      />
      <Button variant="default" leftSection={<IconX size={15} />} {...propsFor("rejected")}>
        Reject
      </Button>
      <Button leftSection={<IconCheck size={15} />} {...propsFor("approved")}>
        Approve
      </Button>
    </Group>
  );
}
