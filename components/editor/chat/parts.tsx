import { Anchor } from "@mantine/core";
import type { Icon } from "@tabler/icons-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { titleOf } from "@/components/canvas/pipeline-drawing";
import { useEditor, useSession } from "../session";
import classes from "./chat-panel.module.css";

export function TraceLink({
  run,
  node,
  children = "Trace",
}: {
  run: string;
  node?: string;
  children?: string;
}) {
  return (
    <Anchor
      component={Link}
      prefetch={false}
      inherit
      href={`/runs/${run}${node ? `?step=${encodeURIComponent(node)}` : ""}`}
    >
      {children}
    </Anchor>
  );
}

export function NodeTitle({ id, type }: { id: string; type: string }) {
  const { contracts } = useSession();
  return useEditor(({ document }) =>
    titleOf(contracts, document.nodes.find((node) => node.id === id) ?? { id, type }),
  );
}

export function Note({
  icon: NoteIcon,
  tone,
  children,
}: {
  icon: Icon;
  tone?: "failure";
  children: ReactNode;
}) {
  return (
    <div className={classes.note} data-tone={tone} role={tone ? "alert" : "status"}>
      <NoteIcon size={15} aria-hidden />
      <div>{children}</div>
    </div>
  );
}
