import { Button } from "@mantine/core";
import { IconRocket } from "@tabler/icons-react";
import { useRef } from "react";
import { useEditor, useSession } from "../session";
import { PublishDialog } from "./publish-dialog";

export function PublishButton() {
  const { show } = useSession().store.getState();
  const open = useEditor((state) => state.popup?.kind === "publish");
  const button = useRef<HTMLButtonElement>(null);

  // The dialog's own return of the focus comes late, and would take it from a problem's field.
  function close() {
    show(undefined);
    button.current?.focus();
  }

  return (
    <>
      <Button ref={button} leftSection={<IconRocket size={16} />} onClick={() => show({ kind: "publish" })}>
        Publish
      </Button>
      <PublishDialog opened={open} onClose={close} />
    </>
  );
}
