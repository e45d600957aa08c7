"use client";

import { Badge, Loader, Stack, Text, ThemeIcon, UnstyledButton } from "@mantine/core";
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
  needsPro: boolean;
  /** What the builder has to give before it runs. */
  supply: string[];
  /** It has agents, and the cabinet has no model for them. */
  lacksModel: boolean;
  steps: Pick<NodeContract, "title" | "icon" | "category">[];
}

function isBasic({ needsPro, supply }: TemplateCard): boolean {
  return !needsPro && supply.length === 0;
}

export function TemplateCards({ templates }: { templates: TemplateCard[] }) {
  const create = useCreatePipeline();
  const [waiting, setWaiting] = useState<TemplateCard>();
  const groups = {
    "Bots and whole jobs": templates.filter((template) => !isBasic(template)),
    "Basics that run as they are": templates.filter(isBasic),
  };
  return (
    <Stack gap="lg">
      {Object.entries(groups).map(([title, group]) => (
        <section key={title} aria-label={title}>
          <Text size="sm" fw={600} c="dimmed" mb="xs">
            {title}
          </Text>
          <div className={classes.templates}>
            {group.map((template) => (
              <UnstyledButton
                key={template.id}
                className={classes.template}
                disabled={create.busy}
                onClick={() => (template.lacksModel ? setWaiting(template) : create.fromTemplate(template))}
              >
                <Card template={template} isOpening={create.busy && create.template === template.id} />
              </UnstyledButton>
            ))}
          </div>
        </section>
      ))}
      {waiting && (
        <AskForModel
          template={waiting.name}
          onGoOn={() => create.fromTemplate(waiting)}
          onClose={() => setWaiting(undefined)}
        />
      )}
    </Stack>
  );
}

function Card({ template, isOpening }: { template: TemplateCard; isOpening: boolean }) {
  return (
    <>
      <span className={classes.steps}>
        {template.steps.map(({ title, icon, category }) => (
          <ThemeIcon
            key={title}
            component="span"
            variant="light"
            color={categoryColors[category]}
            size={28}
            radius="md"
            title={title}
            aria-hidden
          >
            <ContractIcon name={icon} size={16} />
          </ThemeIcon>
        ))}
      </span>
      <Text component="span" fw={600} size="sm" mt={8}>
        {template.name}{" "}
        {template.needsPro && (
          <Badge component="span" size="xs" variant="light" ml={4}>
            PRO
          </Badge>
        )}
        {isOpening && <Loader size={12} ml={4} />}
      </Text>
      <Text component="span" c="dimmed" size="sm">
        {template.summary}
      </Text>
      {template.supply.length > 0 && (
        <Text component="span" size="xs" mt="auto" pt={6}>
          You supply {new Intl.ListFormat("en-GB").format(template.supply)}.
        </Text>
      )}
    </>
  );
}
