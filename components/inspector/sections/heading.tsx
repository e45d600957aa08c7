import { Badge, CloseButton } from "@mantine/core";
import { ContractTile } from "@/components/canvas/contract-tile";
import { categoryColors } from "@/components/canvas/icons";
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
      <ContractTile
        icon={contract?.icon ?? "alert-triangle"}
        color={contract ? categoryColors[contract.category] : "gray"}
      />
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
      {node.label && !node.label.startsWith(title) && <span className={classes.type}>{title}</span>}
      {readOnly && <Badge color="gray">Read only</Badge>}
      <CloseButton aria-label="Close the inspector" onClick={onClose} />
    </header>
  );
}
