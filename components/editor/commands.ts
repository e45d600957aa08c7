import {
  IconArrowBackUp,
  IconArrowBarToLeft,
  IconArrowBarToRight,
  IconArrowDown,
  IconArrowForwardUp,
  IconArrowUp,
  IconClipboard,
  IconCopy,
  IconCopyPlus,
  IconCut,
  IconGitBranch,
  IconKeyboard,
  IconLink,
  IconMenu2,
  IconPencil,
  IconSearch,
  IconSelectAll,
  IconSitemap,
  IconTrash,
  IconUnlink,
  type Icon,
} from "@tabler/icons-react";
import { notifyError } from "@/components/ui/notify";
import { stringifyJson } from "@/server/expressions/json";
import { START_TYPE } from "@/server/graph/document";
import { treeOf } from "@/server/graph/tree";
import { fieldsOf } from "@/server/graph/walk-fields";
import { change, defaultPlacement, grow, nodeOf, paste } from "./actions";
import type { Placement } from "./edits/add";
import { tidy } from "./edits/arrange";
import { copyNodes, duplicateNodes } from "./edits/copy";
import { disconnect, reorder, suggestedOutput } from "./edits/links";
import { removeNodes } from "./edits/remove";
import type { Session } from "./session";

/** Something a person can do to some nodes. Menus, buttons, the keyboard and the shortcuts sheet all read these. */
export interface Command {
  label: string;
  icon: Icon;
  /** In Mantine's notation. The first is the one that is shown. */
  keys: [string, ...string[]];
  /** The browser turns its keys into a clipboard event, which is handled instead. */
  native?: boolean;
  /** A viewer may use it too. */
  harmless?: boolean;
  /** What it would do now, or nothing if it doesn't apply. */
  prepare(session: Session, ids: string[]): (() => void) | undefined;
}

export function prepare(command: Command, session: Session, ids = session.store.getState().selected) {
  return session.readOnly && !command.harmless ? undefined : command.prepare(session, ids);
}

const stateOf = (session: Session) => session.store.getState();
const onlyNode = (session: Session, ids: string[]) =>
  ids.length === 1 ? nodeOf(session, ids[0]) : undefined;
const beyondStart = (session: Session, ids: string[]) =>
  ids.some((id) => nodeOf(session, id)?.type !== START_TYPE);

function spotNear(session: Session, id: string | undefined) {
  return session.canvas.current?.spotNear(id) ?? { client: { x: 0, y: 0 }, point: { x: 0, y: 0 } };
}

function pick(session: Session, placement: Placement, near: string | undefined) {
  return () => stateOf(session).show({ kind: "add", placement, at: spotNear(session, near).client });
}

export function copiedText(session: Session, ids: string[]): string {
  return stringifyJson(copyNodes(stateOf(session).document, session.contracts, ids));
}

async function withClipboard(work: (clipboard: Clipboard) => Promise<void>): Promise<void> {
  try {
    await work(navigator.clipboard);
  } catch {
    notifyError("The browser keeps menus away from the clipboard here. Use the keyboard shortcut instead.");
  }
}

export function remove(session: Session, ids: string[]): void {
  change(session, (document) => removeNodes(document, session.contracts, ids));
}

function reordering(step: -1 | 1): Command["prepare"] {
  return (session, ids) => {
    const { document, edit } = stateOf(session);
    const reordered = reorder(document, onlyNode(session, ids)?.id ?? "", step);
    return reordered === document ? undefined : () => edit({ document: reordered });
  };
}

export const commands = {
  addAfter: {
    label: "Add a node after",
    icon: IconArrowBarToRight,
    keys: ["A"],
    prepare(session, ids) {
      const placement = defaultPlacement(session, ids);
      return pick(session, placement, "from" in placement ? placement.from : undefined);
    },
  },
  addBefore: {
    label: "Add a node before",
    icon: IconArrowBarToLeft,
    keys: ["shift+A"],
    prepare(session, ids) {
      const node = onlyNode(session, ids);
      return node && beyondStart(session, ids)
        ? pick(session, { kind: "before", to: node.id }, node.id)
        : undefined;
    },
  },
  addBranch: {
    label: "Add a branch",
    icon: IconGitBranch,
    keys: ["B"],
    prepare(session, ids) {
      const node = onlyNode(session, ids);
      if (!node) return undefined;
      const output = suggestedOutput(stateOf(session).document, session.contracts, node);
      return pick(session, { kind: "branch", from: node.id, output }, node.id);
    },
  },
  open: {
    label: "Go to its fields",
    icon: IconPencil,
    keys: ["Enter"],
    harmless: true,
    prepare(session, ids) {
      const node = onlyNode(session, ids);
      const first = node && fieldsOf(session.contracts, node).find((field) => field.applies);
      return node && (() => stateOf(session).select(ids, first?.path));
    },
  },
  connect: {
    label: "Connect to…",
    icon: IconLink,
    keys: ["C"],
    prepare(session, ids) {
      const from = onlyNode(session, ids)?.id;
      if (!from) return undefined;
      return () => stateOf(session).show({ kind: "connect", from, at: spotNear(session, from).client });
    },
  },
  disconnect: {
    label: "Disconnect",
    icon: IconUnlink,
    keys: ["shift+C"],
    prepare(session, ids) {
      const link = treeOf(stateOf(session).document).parentLink(onlyNode(session, ids)?.id ?? "");
      return link && (() => change(session, (document) => disconnect(document, link)));
    },
  },
  earlier: { label: "Run earlier", icon: IconArrowUp, keys: ["alt+ArrowUp"], prepare: reordering(-1) },
  later: { label: "Run later", icon: IconArrowDown, keys: ["alt+ArrowDown"], prepare: reordering(1) },
  copy: {
    label: "Copy",
    icon: IconCopy,
    keys: ["mod+C"],
    native: true,
    harmless: true,
    prepare(session, ids) {
      if (!beyondStart(session, ids)) return undefined;
      return () => withClipboard((clipboard) => clipboard.writeText(copiedText(session, ids)));
    },
  },
  cut: {
    label: "Cut",
    icon: IconCut,
    keys: ["mod+X"],
    native: true,
    prepare(session, ids) {
      if (!beyondStart(session, ids)) return undefined;
      return () =>
        withClipboard(async (clipboard) => {
          await clipboard.writeText(copiedText(session, ids));
          remove(session, ids);
        });
    },
  },
  paste: {
    label: "Paste",
    icon: IconClipboard,
    keys: ["mod+V"],
    native: true,
    prepare: (session, ids) => () =>
      withClipboard(async (clipboard) => paste(session, await clipboard.readText(), ids)),
  },
  duplicate: {
    label: "Duplicate",
    icon: IconCopyPlus,
    keys: ["mod+D"],
    prepare(session, ids) {
      if (!beyondStart(session, ids)) return undefined;
      return () => grow(session, duplicateNodes(stateOf(session).document, session.contracts, ids));
    },
  },
  remove: {
    label: "Delete",
    icon: IconTrash,
    keys: ["Delete", "Backspace"],
    prepare: (session, ids) => (beyondStart(session, ids) ? () => remove(session, ids) : undefined),
  },
  undo: {
    label: "Undo",
    icon: IconArrowBackUp,
    keys: ["mod+Z"],
    prepare: (session) => (stateOf(session).past.length > 0 ? stateOf(session).undo : undefined),
  },
  redo: {
    label: "Redo",
    icon: IconArrowForwardUp,
    keys: ["mod+shift+Z", "mod+Y"],
    prepare: (session) => (stateOf(session).future.length > 0 ? stateOf(session).redo : undefined),
  },
  selectAll: {
    label: "Select all",
    icon: IconSelectAll,
    keys: ["mod+A"],
    harmless: true,
    prepare: (session) => () =>
      stateOf(session).select(stateOf(session).document.nodes.map((node) => node.id)),
  },
  tidy: {
    label: "Tidy up",
    icon: IconSitemap,
    keys: ["T"],
    prepare: (session) => () => {
      change(session, tidy);
      requestAnimationFrame(() => session.canvas.current?.fit());
    },
  },
  find: {
    label: "Find a node",
    icon: IconSearch,
    keys: ["mod+F", "mod+K", "/"],
    harmless: true,
    prepare: (session) => () => stateOf(session).show({ kind: "find" }),
  },
  menu: {
    label: "Open the menu",
    icon: IconMenu2,
    keys: ["M"],
    prepare: (session, ids) => () => {
      const { client, point } = spotNear(session, ids.at(-1));
      stateOf(session).show({ kind: "menu", nodes: ids, at: client, point });
    },
  },
  shortcuts: {
    label: "Keyboard shortcuts",
    icon: IconKeyboard,
    keys: ["?", "shift+?"],
    harmless: true,
    prepare: (session) => () => stateOf(session).show({ kind: "shortcuts" }),
  },
} satisfies Record<string, Command>;
