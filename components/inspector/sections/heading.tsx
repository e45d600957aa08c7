import { Badge, CloseButton, ThemeIcon } from "@mantine/core";
import { categoryColors, ContractIcon } from "@/components/canvas/icons";
import type { NodeContract } from "@/server/graph/contract";
import { nodeSchema, type PipelineNode } from "@/server/graph/document";
import { useForm } from "../form/context";
import classes from "../inspector.module.css";

interface HeadingProps {
  node: PipelineNode;
  contract: NodeContract | undefined;
  onChange(node: PipelineNode): void;
  onClose(): void;
}

export function Heading({ node, contract, onChange, onClose }: HeadingProps) {
  const { readOnly } = useForm();
  const title = contract?.title ?? node.type;
  return (
    <header className={classes.heading}>
      <ThemeIcon variant="light" size={30} color={contract ? categoryColors[contract.category] : "gray"}>
        <ContractIcon name={contract?.icon ?? "alert-triangle"} size={18} />
      </ThemeIcon>
      <input
        className={classes.label}
        aria-label="Label"
        title={readOnly ? undefined : "Give this node a label"}
        autoComplete="off"
        maxLength={nodeSchema.shape.label.unwrap().maxLength ?? undefined}
        readOnly={readOnly}
        placeholder={title}
        value={node.label ?? ""}
        onChange={(event) => onChange({ ...node, label: event.currentTarget.value })}
      />
      {node.label && <span className={classes.type}>{title}</span>}
      {readOnly && <Badge color="gray">Read only</Badge>}
      <CloseButton aria-label="Close the inspector" onClick={onClose} />
    </header>
  );
}
