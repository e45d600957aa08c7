import { useMutation } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { useTransition } from "react";
import { useTRPCClient } from "@/components/api/trpc";
import { freeName } from "@/components/inspector/fields/free-name";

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
  const api = useTRPCClient();
  const { open, opening } = useOpenPipeline();
  const creation = useMutation({
    // Routes and the Inbox tell pipelines apart only by name, so a namesake gets a number.
    async mutationFn({ name, template }: { name: string; template?: string }) {
      const { items } = await api.pipelines.list.query({ search: name });
      const taken = items.map((pipeline) => pipeline.name);
      return api.pipelines.create.mutate({ name: freeName(name, taken, " "), template });
    },
    onSuccess: open,
  });
  return {
    busy: creation.isPending || opening,
    template: creation.variables?.template,
    blank: () => creation.mutate({ name: "Untitled pipeline" }),
    fromTemplate: ({ id, name }: { id: string; name: string }) => creation.mutate({ name, template: id }),
  };
}
