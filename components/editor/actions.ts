import type { Connection } from "@/components/canvas/model";
import { notifyError } from "@/components/ui/notify";
import { MAX_NODES, type PipelineDocument, type PipelineNode } from "@/server/graph/document";
import { addsProPart } from "@/server/graph/pro-parts";
import { linkFault } from "@/server/graph/tree";
import { checkWrite } from "@/server/graph/write-check";
import { addNode, placementAfter, type Edited, type Placement } from "./edits/add";
import { pasteNodes, readCopied } from "./edits/copy";
import { connect, endOfMainLine, suggestedOutput } from "./edits/links";
import type { Session } from "./session";

/** Makes an edit that adds nodes, unless the server would refuse to save it. */
export function grow({ store, contracts, references }: Session, edited: Edited): void {
  const { document, edit, show } = store.getState();
  if (!references.pro && addsProPart(contracts, document, edited.document)) return show({ kind: "upgrade" });
  if (edited.document.nodes.length > MAX_NODES) {
    return notifyError("A pipeline has at most 2,000 nodes. Move some to a sub-pipeline.");
  }
  const [fault] = checkWrite(contracts, document, edited.document);
  if (fault) return notifyError(`Nothing was added: ${fault.message} Correct the original first.`);
  edit(edited);
}

export function change(
  { store }: Session,
  apply: (document: PipelineDocument) => PipelineDocument,
  burst?: string,
): void {
  const { document, edit } = store.getState();
  edit({ document: apply(document) }, burst);
}

export function nodeOf({ store }: Session, id: string | undefined): PipelineNode | undefined {
  return store.getState().document.nodes.find((node) => node.id === id);
}

/** Where a node goes when nobody says: after the selected one, or else at the end of the main line. */
export function defaultPlacement(session: Session, ids = session.store.getState().selected): Placement {
  const { document } = session.store.getState();
  const node = nodeOf(session, ids.at(-1)) ?? endOfMainLine(document, session.contracts);
  return node
    ? placementAfter(document, session.contracts, node)
    : { kind: "free", position: { x: 0, y: 0 } };
}

export function add(session: Session, type: string, placement: Placement): void {
  grow(session, addNode(session.store.getState().document, session.contracts, type, placement));
  session.canvas.current?.focus();
}

export function link(session: Session, connection: Connection): void {
  const fault = linkFault(session.store.getState().document, connection);
  if (fault) notifyError(fault);
  else change(session, (document) => connect(document, connection));
}

/** Under the one selected node; with none or several, unconnected. */
export function paste(session: Session, text: string, ids: string[]): void {
  const { contracts, store } = session;
  const { document } = store.getState();
  const copied = readCopied(text, contracts);
  if (!copied)
    return notifyError("The clipboard holds no nodes. Select some in any pipeline, and copy them.");

  const parent = ids.length === 1 ? nodeOf(session, ids[0]) : undefined;
  const outlet = parent && { from: parent.id, output: suggestedOutput(document, contracts, parent) };
  grow(
    session,
    pasteNodes(document, contracts, copied, () => outlet),
  );
}

/** Selects a node, brings it into view, and puts the focus in one of its fields or on the canvas. */
export function goTo({ store, canvas }: Session, id: string, field?: string): void {
  store.getState().select([id], field);
  canvas.current?.goTo(id);
  if (field === undefined) canvas.current?.focus();
}
