import { Alert } from "@mantine/core";
import { IconAlertTriangle } from "@tabler/icons-react";
import { titleOf } from "@/components/canvas/pipeline-drawing";
import { useUnsavedNodes } from "../draft/use-unsaved-nodes";
import { useSession } from "../session";

/** What the write check refused is only in its form, where it can be forgotten once another node is selected. */
export function UnsavedForms({ action = "published" }: { action?: string }) {
  const { contracts } = useSession();
  const nodes = useUnsavedNodes();
  if (nodes.length === 0) return null;

  const titles = new Intl.ListFormat("en").format(nodes.map((node) => titleOf(contracts, node)));
  return (
    <Alert color="orange" icon={<IconAlertTriangle size={18} />}>
      Unsaved changes in {titles} won&apos;t be {action}. To include them, complete the marked fields first.
    </Alert>
  );
}
