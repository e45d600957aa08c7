"use client";

import { Loader, Text, ThemeIcon, UnstyledButton } from "@mantine/core";
import { useState } from "react";
import { categoryColors, ContractIcon } from "@/components/canvas/icons";
import type { NodeContract } from "@/server/graph/contract";
import { AskForModel } from "./ask-for-model";
import classes from "./pipelines.module.css";
import { useCreatePipeline } from "./use-create-pipeline";

export interface TemplateCard {
  id: string;
  name: string;
  summary: string;
  /** It has agents, and the cabinet has no model for them. */
  lacksModel: boolean;
  steps: Pick<NodeContract, "title" | "icon" | "category">[];
}

export function TemplateCards({ templates }: { templates: TemplateCard[] }) {
  const create = useCreatePipeline();
  const [waiting, setWaiting] = useState<TemplateCard>();
  return (
    <div className={classes.templates}>
      {templates.map((template) => (
        <UnstyledButton
          key={template.id}
          className={classes.template}
          disabled={create.busy}
          onClick={() => (template.lacksModel ? setWaiting(template) : create.fromTemplate(template))}
        >
          <span className={classes.steps} aria-hidden>
            {template.steps.map(({ title, icon, category }) => (
              <ThemeIcon
                key={title}
                component="span"
                variant="light"
                color={categoryColors[category]}
                size={28}
                radius="md"
                title={title}
              >
                <ContractIcon name={icon} size={16} />
              </ThemeIcon>
            ))}
          </span>
          <Text component="span" fw={600} size="sm" mt={8}>
            {template.name} {create.busy && create.template === template.id && <Loader size={12} ml={4} />}
          </Text>
          <Text component="span" c="dimmed" size="sm">
            {template.summary}
          </Text>
        </UnstyledButton>
      ))}
      {waiting && (
        <AskForModel
          template={waiting.name}
          onGoOn={() => create.fromTemplate(waiting)}
          onClose={() => setWaiting(undefined)}
        />
      )}
    </div>
  );
}
