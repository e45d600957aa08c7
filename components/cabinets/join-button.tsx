"use client";

import { Button } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useTRPC } from "@/components/api/trpc";
import { ErrorNotice } from "@/components/ui/error-notice";

export function JoinButton({ token }: { token: string }) {
  const join = useMutation(
    useTRPC().cabinets.join.mutationOptions({
      onSuccess: () => location.assign("/pipelines"),
      meta: { silent: true },
    }),
  );
  return (
    <>
      <ErrorNotice error={join.error?.message} />
      <Button size="md" loading={join.isPending || join.isSuccess} onClick={() => join.mutate({ token })}>
        Join the cabinet
      </Button>
    </>
  );
}
