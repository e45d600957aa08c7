import { Menu } from "@mantine/core";
import { IconPlus } from "@tabler/icons-react";
import { Fragment } from "react";
import type { Point } from "@/components/canvas/model";
import { freePlacement } from "../canvas-editing";
import { commands, prepare, type Command } from "../commands";
import { useSession } from "../session";
import { Shortcut } from "../shortcut";

const { addAfter, addBefore, addBranch, connect, disconnect, earlier, later } = commands;
const { duplicate, copy, cut, paste, remove, selectAll, tidy } = commands;

function sectionsFor(count: number): Command[][] {
  if (count === 0) return [[paste], [selectAll, tidy]];
  if (count > 1) return [[duplicate, copy, cut], [remove]];
  return [
    [addAfter, addBefore, addBranch],
    [connect, disconnect, earlier, later],
    [duplicate, copy, cut, paste],
    [remove],
  ];
}

interface ContextMenuProps {
  nodes: string[];
  at: Point;
  point: Point;
  onClose(): void;
}

export function ContextMenu({ nodes, at, point, onClose }: ContextMenuProps) {
  const session = useSession();
  const sections = sectionsFor(nodes.length)
    .map((section) => section.filter((command) => prepare(command, session, nodes)))
    .filter((section) => section.length > 0);
  const addHere = () => session.store.getState().show({ kind: "add", placement: freePlacement(point), at });

  return (
    <Menu
      opened
      onClose={onClose}
      position="right-start"
      offset={2}
      width={250}
      styles={{ item: { paddingBlock: 4 } }}
      returnFocus={false}
    >
      <Menu.Target>
        <span
          aria-label="Actions"
          style={{ position: "fixed", left: at.x, top: at.y, width: 1, height: 1 }}
        />
      </Menu.Target>
      <Menu.Dropdown onContextMenu={(event) => event.preventDefault()}>
        {nodes.length === 0 && (
          <Menu.Item leftSection={<IconPlus size={16} stroke={1.75} />} onClick={addHere}>
            Add a node here
          </Menu.Item>
        )}
        {sections.map((section, index) => (
          <Fragment key={index}>
            {index > 0 && <Menu.Divider />}
            {section.map((command) => (
              <Menu.Item
                key={command.label}
                aria-label={command.label}
                color={command === remove ? "red" : undefined}
                leftSection={<command.icon size={16} stroke={1.75} />}
                rightSection={<Shortcut keys={command.keys[0]} />}
                onClick={prepare(command, session, nodes)}
              >
                {command.label}
              </Menu.Item>
            ))}
          </Fragment>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}
