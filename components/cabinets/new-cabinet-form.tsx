"use client";

import { Button, Stack, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { useMutation } from "@tanstack/react-query";
import { useTRPC } from "@/components/api/trpc";

export function NewCabinetForm() {
  const form = useForm({ initialValues: { name: "" } });
  const create = useMutation(
    useTRPC().cabinets.create.mutationOptions({ onSuccess: () => location.assign("/pipelines") }),
  );
  return (
    <form onSubmit={form.onSubmit((values) => create.mutate(values))}>
      <Stack>
        <TextInput
          size="md"
          label="Name"
          placeholder="Your team or project"
          required
          withAsterisk={false}
          maxLength={100}
          {...form.getInputProps("name")}
        />
        <Button type="submit" size="md" loading={create.isPending || create.isSuccess}>
          Create the cabinet
        </Button>
      </Stack>
    </form>
  );
}
