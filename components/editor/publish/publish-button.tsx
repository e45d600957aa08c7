import { Button } from "@mantine/core";
import { IconRocket } from "@tabler/icons-react";
import { useEditor, useSession } from "../session";
import { PublishDialog } from "./publish-dialog";

export function PublishButton() {
  const { show } = useSession().store.getState();
  const open = useEditor((state) => state.popup?.kind === "publish");
  return (
    <>
      <Button leftSection={<IconRocket size={16} />} onClick={() => show({ kind: "publish" })}>
        Publish
      </Button>
      <PublishDialog opened={open} onClose={() => show(undefined)} />
    </>
  );
}
