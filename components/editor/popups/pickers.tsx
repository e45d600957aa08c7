import { Chip, Group, Modal, Popover, Text } from "@mantine/core";
import { useState, type ReactNode } from "react";
import type { Point } from "@/components/canvas/model";
import { outputsOfNode } from "@/components/canvas/pipeline-drawing";
import { linkFault, treeOf } from "@/server/graph/tree";
import { add, goTo, link, nodeOf } from "../actions";
import { nodeChoice, typeChoices } from "../choices";
import { placementAfter, type Placement } from "../edits/add";
import { suggestedOutput } from "../edits/links";
import { SearchList } from "../search-list";
import { useEditor, useSession } from "../session";

interface PopupProps {
  at: Point;
  onClose(): void;
}

const PICKER_HEIGHT = 460;

function Anchored({ at, label, onClose, children }: PopupProps & { label: string; children: ReactNode }) {
  // Placed for its full height, so that its field stays still while a search shortens the list.
  const height = Math.min(PICKER_HEIGHT, innerHeight - 48);
  const top = Math.min(at.y, innerHeight - height);
  return (
    <Popover
      opened
      onDismiss={onClose}
      trapFocus
      position="right-start"
      offset={{ mainAxis: 16, crossAxis: -24 }}
      width={340}
      radius="lg"
      middlewares={{ flip: { crossAxis: false }, shift: { crossAxis: true, padding: 12 } }}
    >
      <Popover.Target>
        <span aria-label={label} style={{ position: "fixed", left: at.x, top, width: 1, height: 1 }} />
      </Popover.Target>
      <Popover.Dropdown p={0} mah={height}>
        {children}
      </Popover.Dropdown>
    </Popover>
  );
}

function OutputChips({
  from,
  output,
  onChange,
}: {
  from: string;
  output: string;
  onChange(name: string): void;
}) {
  const session = useSession();
  const node = nodeOf(session, from);
  const outputs = node ? outputsOfNode(session.contracts, node) : [];
  if (outputs.length < 2) return null;
  return (
    <Group gap={4} px={12} pb={6} role="radiogroup" aria-label="Output">
      <Text size="xs" c="dimmed" mr={2}>
        At
      </Text>
      {outputs.map(({ name }) => (
        <Chip
          key={name}
          type="radio"
          name="output"
          size="xs"
          variant="light"
          checked={name === output}
          onChange={() => onChange(name)}
        >
          {name}
        </Chip>
      ))}
    </Group>
  );
}

export function AddPicker({ placement: asked, at, onClose }: PopupProps & { placement: Placement }) {
  const session = useSession();
  const document = useEditor((state) => state.document);
  const [placement, setPlacement] = useState(asked);

  function chooseOutput(output: string) {
    const node = "from" in asked && nodeOf(session, asked.from);
    if (!node) return;
    setPlacement(
      asked.kind === "after"
        ? placementAfter(document, session.contracts, node, output)
        : { ...asked, output },
    );
  }

  function pick(type: string) {
    onClose();
    add(session, type, placement);
  }

  return (
    <Anchored label="Add a node" at={at} onClose={onClose}>
      <SearchList
        label="Search for a node to add"
        choices={typeChoices(session.contracts, document)}
        onPick={pick}
      >
        {"from" in placement && (
          <OutputChips from={placement.from} output={placement.output} onChange={chooseOutput} />
        )}
      </SearchList>
    </Anchored>
  );
}

export function ConnectPicker({ from, at, onClose }: PopupProps & { from: string }) {
  const session = useSession();
  const { contracts, references } = session;
  const document = useEditor((state) => state.document);
  const tree = treeOf(document);
  const source = tree.node(from);
  const [output, setOutput] = useState(source ? suggestedOutput(document, contracts, source) : "");
  const free = document.nodes.filter(
    ({ id }) => !tree.parentLink(id) && !linkFault(document, { from, to: id }),
  );

  function pick(to: string) {
    onClose();
    link(session, { from, output, to });
  }

  return (
    <Anchored label="Connect to a node" at={at} onClose={onClose}>
      <SearchList
        label="Search for a node to connect to"
        choices={free.map((node) => nodeChoice(contracts, node, references))}
        empty="A node has one parent, and none is free. Disconnect one first."
        onPick={pick}
      >
        <OutputChips from={from} output={output} onChange={setOutput} />
      </SearchList>
    </Anchored>
  );
}

export function FindDialog({ onClose }: Pick<PopupProps, "onClose">) {
  const session = useSession();
  const nodes = useEditor((state) => state.document.nodes);

  function pick(id: string) {
    onClose();
    goTo(session, id);
  }

  return (
    <Modal.Root
      opened
      onClose={onClose}
      size={480}
      padding={0}
      radius="lg"
      yOffset="14vh"
      returnFocus={false}
    >
      <Modal.Overlay backgroundOpacity={0.25} />
      <Modal.Content aria-label="Find a node">
        <div style={{ maxHeight: "min(440px, 70vh)" }}>
          <SearchList
            label="Find a node"
            choices={nodes.map((node) => nodeChoice(session.contracts, node, session.references))}
            empty="This pipeline has no nodes yet."
            onPick={pick}
          />
        </div>
      </Modal.Content>
    </Modal.Root>
  );
}
