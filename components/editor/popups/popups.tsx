import { Modal } from "@mantine/core";
import { LockedFeature } from "@/components/ui/locked-feature";
import { useEditor, useSession } from "../session";
import { ContextMenu } from "./context-menu";
import { AddPicker, ConnectPicker, FindDialog } from "./pickers";
import { ShortcutsSheet } from "./shortcuts-sheet";

export function Popups() {
  const { store, canvas } = useSession();
  const popup = useEditor((state) => state.popup);

  function close() {
    // The press that closes one popup may already have opened the next.
    if (store.getState().popup !== popup) return;
    store.getState().show(undefined);
    canvas.current?.focus();
  }

  switch (popup?.kind) {
    case "add":
      return <AddPicker key={`${popup.at.x}/${popup.at.y}`} {...popup} onClose={close} />;
    case "connect":
      return <ConnectPicker {...popup} onClose={close} />;
    case "menu":
      return <ContextMenu key={`${popup.at.x}/${popup.at.y}`} {...popup} onClose={close} />;
    case "find":
      return <FindDialog onClose={close} />;
    case "shortcuts":
      return <ShortcutsSheet onClose={close} />;
    case "upgrade":
      return (
        <Modal opened onClose={close} aria-label="Portals are part of PRO">
          <LockedFeature title="Portals are part of PRO">
            A portal lets this canvas ask another, so that many bots can share one helper.
          </LockedFeature>
        </Modal>
      );
    default:
      return null;
  }
}
