"use client";

import { Button, FileButton, Stack, Text } from "@mantine/core";
import { IconFileImport } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useRef, type DragEvent } from "react";
import { useTRPCClient } from "@/components/api/trpc";
import { RefusalNotice } from "@/components/ui/refusal-notice";
import classes from "./pipelines.module.css";
import { useOpenPipeline } from "./use-create-pipeline";

async function textOf(file: File): Promise<string> {
  const bytes = await file.arrayBuffer();
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error("The file isn't UTF-8 text. Save it as UTF-8, and import it again.");
  }
}

export function ImportForm() {
  const client = useTRPCClient();
  const { open, opening } = useOpenPipeline();
  const clearChoice = useRef<() => void>(null);
  const upload = useMutation({
    async mutationFn(file: File) {
      const name =
        file.name
          .replace(/\.\w+$/, "")
          .slice(0, 200)
          .trim() || undefined;
      return client.pipelines.import.mutate({ text: await textOf(file), name });
    },
    onSuccess: open,
    // Otherwise choosing the same file again, once it is corrected, would do nothing.
    onError: () => clearChoice.current?.(),
  });

  function drop(event: DragEvent) {
    event.preventDefault();
    const [file] = event.dataTransfer.files;
    if (file) upload.mutate(file);
  }

  return (
    <Stack>
      <div className={classes.dropZone} onDragOver={(event) => event.preventDefault()} onDrop={drop}>
        <IconFileImport size={28} stroke={1.5} aria-hidden />
        <Text size="sm">Drop an exported .json file here</Text>
        <FileButton
          resetRef={clearChoice}
          accept=".json,application/json"
          onChange={(file) => file && upload.mutate(file)}
        >
          {(props) => (
            <Button {...props} variant="default" loading={upload.isPending || opening} data-autofocus>
              Choose a file
            </Button>
          )}
        </FileButton>
      </div>
      <RefusalNotice error={upload.error} title={`${upload.variables?.name} wasn't imported`} />
      <Text size="xs" c="dimmed">
        It becomes a new, unpublished pipeline. An export holds no secrets, so type those again.
      </Text>
    </Stack>
  );
}
