import { useMutation } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { useTransition } from "react";
import { useTRPC } from "@/components/api/trpc";

/** Opens a pipeline that was just made. The list is dropped from the router's cache, so Back shows it too. */
export function useOpenPipeline() {
  const router = useRouter();
  const [opening, startOpening] = useTransition();
  function open({ id }: { id: string }) {
    startOpening(() => {
      router.push(`/pipelines/${id}`);
      router.refresh();
    });
  }
  return { open, opening };
}

export function useCreatePipeline() {
  const trpc = useTRPC();
  const { open, opening } = useOpenPipeline();
  const creation = useMutation(trpc.pipelines.create.mutationOptions({ onSuccess: open }));
  return {
    busy: creation.isPending || opening,
    template: creation.variables?.template,
    blank: () => creation.mutate({ name: "Untitled pipeline" }),
    fromTemplate: ({ id, name }: { id: string; name: string }) => creation.mutate({ name, template: id }),
  };
}
