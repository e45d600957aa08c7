import { Autocomplete, Loader, type AutocompleteProps } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { messageOf, refusalOf, useTRPC } from "@/components/api/trpc";
import type { Inputs } from "@/server/api/trpc/router";

type ModelPickerProps = AutocompleteProps & { access: Inputs["models"]["offered"] };

/** Offers what the provider lists for the key, and takes any other name too. */
export function ModelPicker({ access, onFocus, ...input }: ModelPickerProps) {
  const offered = useMutation(useTRPC().models.offered.mutationOptions({ meta: { silent: true } }));
  const isCurrent = JSON.stringify(offered.variables) === JSON.stringify(access);
  const names = (isCurrent && offered.data?.items) || [];

  function hint(): string {
    if (names.length > 0) return "Choose one that the provider lists, or type another.";
    const hasFailed = isCurrent && offered.error && !refusalOf(offered.error)?.problems;
    return hasFailed
      ? messageOf(offered.error)
      : "With the fields above filled in, the provider's models are listed here.";
  }

  return (
    <Autocomplete
      {...input}
      label="Model"
      description={hint()}
      inputWrapperOrder={["label", "input", "description", "error"]}
      autoComplete="off"
      maxLength={200}
      data={names}
      // A name that is already chosen shouldn't hide the others.
      filter={names.includes(input.value ?? "") ? ({ options }) => options : undefined}
      rightSection={offered.isPending && <Loader size={14} aria-label="Asking the provider" />}
      onFocus={(event) => {
        onFocus?.(event);
        if (!isCurrent || offered.isError) offered.mutate(access);
      }}
    />
  );
}
