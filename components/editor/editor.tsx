"use client";

import { useDeferredValue, useEffect, useMemo, useState } from "react";
import { PipelineCanvas } from "@/components/canvas/pipeline-canvas";
import { useTestMarks } from "@/components/runs/test/test-store";
import { useTraceMarks } from "@/components/runs/trace/use-trace-marks";
import { useLiveRun } from "@/components/runs/use-run";
import { canvasEditing } from "./canvas-editing";
import { preloadDeferred } from "./deferred";
import classes from "./editor.module.css";
import { FirstSteps } from "./first-steps";
import { NodeInspector } from "./node-inspector";
import { SidePanel } from "./panels/side-panel";
import { Popups } from "./popups/popups";
import { useEditor, useProblems, useSession } from "./session";
import { HistoryButtons, SelectionBar, Toolbar } from "./toolbar";
import { useKeyboard } from "./use-keyboard";
import { useLinkedNode } from "./use-linked-node";

export function Editor() {
  const session = useSession();
  const { contracts, references, readOnly, canvas, store } = session;
  const latest = useEditor((state) => state.document);
  // Drawing a large pipeline again must not hold up the next keystroke.
  const deferred = useDeferredValue(latest);
  const document = useEditor((state) => state.typing) ? deferred : latest;
  const underMenu = useEditor(({ popup }) => (popup?.kind === "menu" ? popup.nodes : undefined));
  const selected = useEditor((state) => state.selected);
  const editing = useMemo(() => (readOnly ? undefined : canvasEditing(session)), [readOnly, session]);
  // Opened with a selection, as from a problem in the publish dialog, the focus belongs to that node's field.
  const [autoFocus] = useState(selected.length === 0);
  const litRun = useEditor((state) => state.litRun);
  const litMarks = useTraceMarks(useLiveRun(litRun, {}).data?.trace);
  useKeyboard(session);
  useLinkedNode(session);
  useEffect(preloadDeferred, []);

  return (
    <div className={classes.editor}>
      <SidePanel />
      <div className={classes.stage}>
        <Toolbar />
        <PipelineCanvas
          ref={canvas}
          document={document}
          contracts={contracts}
          references={references}
          problems={useProblems()}
          selected={underMenu ?? selected}
          onSelect={store.getState().select}
          editing={editing}
          {...useTestMarks()}
          {...litMarks}
          autoFocus={autoFocus}
          controls={!readOnly && <HistoryButtons />}
        />
        {selected.length > 1 && <SelectionBar ids={selected} />}
        {document.nodes.length === 1 && !readOnly && <FirstSteps />}
      </div>
      <NodeInspector />
      <Popups />
    </div>
  );
}
