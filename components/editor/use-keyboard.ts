import { getHotkeyHandler, useWindowEvent, type HotkeyItem } from "@mantine/hooks";
import { GRID } from "@/components/canvas/geometry";
import { directionOf } from "@/components/canvas/neighbour";
import { change, paste } from "./actions";
import { commands, copiedText, prepare, remove, type Command } from "./commands";
import { nudge } from "./edits/arrange";
import type { Session } from "./session";

const OWN_KEYS = "input, textarea, select, [contenteditable], [role=dialog], [role=menu], [data-own-keys]";

/** The editor's shortcuts and the clipboard. Both leave fields, dialogs and selected text alone. */
export function useKeyboard(session: Session): void {
  const { store, contracts, readOnly } = session;

  // The target counts as well as the focus: a dialog may have closed on this very key, and given the focus back.
  function isOurs({ target }: Event): boolean {
    const theirs = [target, document.activeElement].some(
      (each) => each instanceof Element && each.closest(OWN_KEYS),
    );
    return !theirs && !store.getState().popup;
  }

  useWindowEvent("keydown", (event) => {
    if (event.defaultPrevented || !isOurs(event)) return;
    const { selected, select } = store.getState();
    const direction = directionOf(event.key);
    if (event.key === "Escape") return select([]);
    if (event.key === "Enter" && document.activeElement?.closest("a, button")) return;
    if (direction && event.shiftKey && selected.length > 0 && !readOnly) {
      const by = { x: direction[0] * 2 * GRID, y: direction[1] * 2 * GRID };
      return change(session, (document) => nudge(document, contracts, selected, by), "nudge");
    }

    // On a layout such as Russian, a shortcut is where its Latin letter would be.
    const usePhysicalKeys = /[^ -~]/.test(event.key);
    const hotkeys = Object.values<Command>(commands)
      .filter((command) => !command.native)
      .flatMap((command) =>
        command.keys.map((key): HotkeyItem => [
          key,
          () => prepare(command, session)?.(),
          { usePhysicalKeys },
        ]),
      );
    getHotkeyHandler(hotkeys)(event);
  });

  function onCopy(event: ClipboardEvent) {
    const { selected } = store.getState();
    const command = event.type === "cut" ? commands.cut : commands.copy;
    if (!isOurs(event) || getSelection()?.toString() || !prepare(command, session)) return;
    event.preventDefault();
    event.clipboardData?.setData("text/plain", copiedText(session, selected));
    if (command === commands.cut) remove(session, selected);
  }

  useWindowEvent("copy", onCopy);
  useWindowEvent("cut", onCopy);
  useWindowEvent("paste", (event: ClipboardEvent) => {
    if (!isOurs(event) || readOnly) return;
    paste(session, event.clipboardData?.getData("text/plain") ?? "", store.getState().selected);
  });
}
