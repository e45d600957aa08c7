import { Anchor } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useTRPC } from "@/components/api/trpc";
import { useRefreshPipelines } from "@/components/pipelines/use-refresh";
import { confirm } from "@/components/ui/confirm";
import { Hint } from "../field-frame";

export function ReplaceUrl({ pipelineId, receiverId }: { pipelineId: string; receiverId: string }) {
  const replace = useMutation(
    useTRPC().pipelines.replaceUrl.mutationOptions({ onSuccess: useRefreshPipelines() }),
  );

  async function ask() {
    const agreed = await confirm({
      title: "Replace this URL?",
      message:
        "The old URL stops working at once, without publishing, and can't be brought back. Give the new one to every sender and site that uses it.",
      confirmLabel: "Replace the URL",
    });
    if (agreed) replace.mutate({ id: pipelineId, receiver: receiverId });
  }

  return (
    <Hint>
      Has it leaked?{" "}
      <Anchor component="button" inherit disabled={replace.isPending} onClick={ask}>
        Replace the URL
      </Anchor>
    </Hint>
  );
}
