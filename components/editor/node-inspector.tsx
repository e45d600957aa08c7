import type { KeyboardEvent } from "react";
import { useShallow } from "zustand/react/shallow";
import { deferred } from "./deferred";
import classes from "./editor.module.css";
import { isPlainEscape } from "./plain-escape";
import { useEditor, useProblems, useSession } from "./session";

const Inspector = deferred(async () => (await import("@/components/inspector/inspector")).Inspector);

/** Open while exactly one node is selected. */
export function NodeInspector() {
  const { pipeline, contracts, references, readOnly, store, canvas } = useSession();
  const { document, selected, focus } = useEditor(
    useShallow(({ document, selected, focus }) => ({ document, selected, focus })),
  );
  const problems = useProblems();
  const node = selected.length === 1 ? document.nodes.find(({ id }) => id === selected[0]) : undefined;
  if (!node) return null;

  function leave(event: KeyboardEvent) {
    event.preventDefault();
    canvas.current?.focus();
  }

  return (
    <div
      className={classes.inspector}
      data-own-keys
      onKeyDown={(event) => isPlainEscape(event) && leave(event)}
    >
      <Inspector
        key={`${node.id}/${focus?.asked}`}
        pipelineId={pipeline.id}
        document={document}
        node={node}
        contracts={contracts}
        references={references}
        receivers={pipeline.receivers}
        problems={problems}
        focusField={focus?.field}
        readOnly={readOnly}
        onChange={(changed) => store.getState().edit({ document: changed }, node.id)}
        onClose={() => {
          store.getState().select([]);
          canvas.current?.focus();
        }}
      />
    </div>
  );
}
