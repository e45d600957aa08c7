"use client";

import { Button, Modal } from "@mantine/core";
import { IconFileImport, IconPlus, IconTemplate } from "@tabler/icons-react";
import { useState } from "react";
import { useCabinet } from "@/components/shell/cabinet-context";
import { ImportForm } from "./import-form";
import { TemplateCards, type TemplateCard } from "./template-cards";
import { useCreatePipeline } from "./use-create-pipeline";

/** The three ways to begin: a file, a template, or a canvas with only its Start. */
export function NewPipeline({ templates }: { templates: TemplateCard[] }) {
  const { can } = useCabinet();
  const create = useCreatePipeline();
  const [dialog, setDialog] = useState<"import" | "templates">();
  const close = () => setDialog(undefined);
  if (!can("build")) return null;

  return (
    <>
      <Button
        variant="default"
        leftSection={<IconFileImport size={16} />}
        onClick={() => setDialog("import")}
      >
        Import
      </Button>
      <Button
        variant="default"
        leftSection={<IconTemplate size={16} />}
        onClick={() => setDialog("templates")}
      >
        Templates
      </Button>
      <Button leftSection={<IconPlus size={16} />} loading={create.busy} onClick={create.blank}>
        New pipeline
      </Button>

      <Modal opened={dialog === "import"} onClose={close} title="Import a pipeline">
        <ImportForm />
      </Modal>
      <Modal opened={dialog === "templates"} onClose={close} title="Start from a template" size={1000}>
        <TemplateCards templates={templates} />
      </Modal>
    </>
  );
}
