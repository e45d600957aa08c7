import { CloseButton, Title } from "@mantine/core";
import { isPlainEscape } from "../plain-escape";
import { useEditor, useSession } from "../session";
import classes from "./panels.module.css";
import { panels } from "./registry";

export function SidePanel() {
  const { store, canvas } = useSession();
  const panel = useEditor((state) => panels.find(({ id }) => id === state.panel));
  if (!panel) return null;

  const close = () => {
    store.getState().togglePanel(panel.id);
    canvas.current?.focus();
  };
  return (
    <aside
      className={classes.panel}
      style={{ width: panel.width }}
      aria-label={panel.title}
      data-own-keys
      onKeyDown={(event) => {
        if (!isPlainEscape(event)) return;
        event.preventDefault();
        close();
      }}
    >
      <header>
        <Title order={2} size="h3">
          {panel.title}
        </Title>
        <CloseButton aria-label={`Close ${panel.title}`} onClick={close} />
      </header>
      <panel.Content />
    </aside>
  );
}
