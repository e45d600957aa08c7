"use client";

import { Loader, Text, ThemeIcon, UnstyledButton } from "@mantine/core";
import { categoryColors, ContractIcon } from "@/components/canvas/icons";
import type { NodeContract } from "@/server/graph/contract";
import classes from "./pipelines.module.css";
import { useCreatePipeline } from "./use-create-pipeline";

export interface TemplateCard {
  id: string;
  name: string;
  summary: string;
  steps: Pick<NodeContract, "title" | "icon" | "category">[];
}

export function TemplateCards({ templates }: { templates: TemplateCard[] }) {
  const create = useCreatePipeline();
  return (
    <div className={classes.templates}>
      {templates.map((template) => (
        <UnstyledButton
          key={template.id}
          className={classes.template}
          disabled={create.busy}
          onClick={() => create.fromTemplate(template)}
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
    </div>
  );
}
