import { Button, Group, Text } from "@mantine/core";
import { ContractIcon } from "@/components/canvas/icons";
import type { ReceiverContract } from "@/server/graph/contract";
import { START_TYPE } from "@/server/graph/document";
import { grow } from "./actions";
import classes from "./editor.module.css";
import { hasOnlyUnusedWebhook, withReceiver } from "./edits/receivers";
import { useEditor, useSession } from "./session";
import { Shortcut } from "./shortcut";

/** Under the Start of a blank canvas. */
export function FirstSteps() {
  const session = useSession();
  const { contracts, pipeline, store } = session;
  const isUndecided = useEditor(
    ({ document, selected }) =>
      pipeline.version === null && selected.length === 0 && hasOnlyUnusedWebhook(document),
  );

  function choose(receiver: ReceiverContract) {
    const { document, select } = store.getState();
    const selected = document.nodes.filter(({ type }) => type === START_TYPE).map(({ id }) => id);
    if (receiver.kind === "webhook") select(selected);
    else grow(session, { document: withReceiver(document, receiver, false), selected });
  }

  return (
    <div className={classes.firstSteps}>
      {isUndecided && (
        <>
          <Text fw={600}>What starts a run?</Text>
          <Group className={classes.receivers} role="group" aria-label="What starts a run" gap={6}>
            {contracts.receivers.map((receiver) => (
              <Button
                key={receiver.kind}
                variant="default"
                title={receiver.summary}
                leftSection={<ContractIcon name={receiver.icon} size={16} />}
                onClick={() => choose(receiver)}
              >
                {receiver.title}
              </Button>
            ))}
          </Group>
        </>
      )}
      <Text size="sm" c="dimmed">
        Press the <b>+</b> beside Start, or <Shortcut keys="A" />, to add the first node.
      </Text>
    </div>
  );
}
