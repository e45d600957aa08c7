import { Button, Text } from "@mantine/core";
import { CanvasButton } from "@/components/canvas/zoom-controls";
import { commands, prepare, type Command } from "./commands";
import classes from "./editor.module.css";
import { panels } from "./panels/registry";
import { useEditor, useSession } from "./session";

function CommandButton({ command }: { command: Command }) {
  const session = useSession();
  const disabled = useEditor(() => !prepare(command, session));
  function run() {
    // A button that is about to be disabled or removed would drop the focus.
    session.canvas.current?.focus();
    prepare(command, session)?.();
  }
  return <CanvasButton label={command.label} icon={command.icon} disabled={disabled} onClick={run} />;
}

export function Toolbar() {
  const { readOnly, store } = useSession();
  const open = useEditor((state) => state.panel);
  return (
    <div className={classes.toolbar}>
      <div className={classes.island} role="group" aria-label="Panels">
        {panels
          .filter((panel) => !(readOnly && panel.edits))
          .map(({ id, title, icon: PanelIcon, Badge }) => (
            <Button
              key={id}
              size="xs"
              variant={open === id ? "light" : "subtle"}
              color={open === id ? undefined : "gray"}
              aria-pressed={open === id}
              title={title}
              leftSection={<PanelIcon size={16} stroke={1.75} />}
              rightSection={Badge && <Badge />}
              onClick={() => store.getState().togglePanel(id)}
            >
              {title}
            </Button>
          ))}
      </div>
      <div className={classes.island}>
        <CommandButton command={commands.find} />
        <CommandButton command={commands.shortcuts} />
      </div>
    </div>
  );
}

export function HistoryButtons() {
  return [commands.undo, commands.redo, commands.tidy].map((command) => (
    <CommandButton key={command.label} command={command} />
  ));
}

export function SelectionBar({ ids }: { ids: string[] }) {
  return (
    <div className={`${classes.island} ${classes.notice}`} role="group" aria-label="Selection">
      <Text size="sm" fw={500} px="xs">
        {ids.length} nodes selected
      </Text>
      {[commands.copy, commands.duplicate, commands.remove].map((command) => (
        <CommandButton key={command.label} command={command} />
      ))}
    </div>
  );
}
