import { Button, Loader } from "@mantine/core";
import { IconAlertTriangle, IconCloudCheck, IconCloudOff, IconPencil } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { titleOf } from "@/components/canvas/pipeline-drawing";
import { Prose } from "@/components/ui/prose";
import { diffDocuments } from "@/server/graph/diff";
import { withoutSecrets } from "../draft/secrets";
import { useUnsavedNodes } from "../draft/use-unsaved-nodes";
import { useEditor, useSession } from "../session";
import type { Draft, SaveState } from "../store";
import classes from "./header.module.css";

const indicators: Record<SaveState["kind"] | "unfinished", [ReactNode, string]> = {
  saved: [<IconCloudCheck key="saved" size={16} />, "Saved"],
  unfinished: [<IconPencil key="unfinished" size={16} />, "Form not saved"],
  saving: [<Loader key="saving" size={12} color="gray" />, "Saving…"],
  offline: [<IconCloudOff key="offline" size={16} />, "Offline"],
  refused: [<IconAlertTriangle key="refused" size={16} />, "Not saved"],
  conflict: [<IconAlertTriangle key="conflict" size={16} />, "Not saved"],
};

export function SaveIndicator() {
  const { contracts } = useSession();
  const save = useEditor((state) => state.save.kind);
  const unsaved = useUnsavedNodes().map((node) => titleOf(contracts, node));
  const kind = save === "saved" && unsaved.length > 0 ? "unfinished" : save;
  const hint = kind === "unfinished" ? `Complete the marked fields of ${unsaved.join(", ")}.` : undefined;
  const [icon, text] = indicators[kind];
  return (
    <span className={classes.saveState} role="status" aria-label="Draft" data-kind={kind} title={hint}>
      {icon}
      {text}
    </span>
  );
}

/** Says why the draft isn't saved, and what to do about it. */
export function SaveBanner() {
  const { autosave } = useSession();
  const save = useEditor((state) => state.save);
  if (save.kind === "saved" || save.kind === "saving") return null;
  if (save.kind === "conflict") return <Conflict theirs={save.theirs} />;

  return (
    <div className={classes.banner} role="alert">
      {save.kind === "offline" ? (
        <p>
          <b>Portico can&apos;t be reached.</b> Keep working: this browser keeps your edits, and saves them as
          soon as it can.
        </p>
      ) : (
        <p>
          <Prose text={save.message} />
        </p>
      )}
      <Button size="xs" variant="default" onClick={() => autosave.saveNow()}>
        Try again
      </Button>
    </div>
  );
}

const MOST_NAMED = 3;

function Conflict({ theirs }: { theirs: Draft }) {
  const { autosave, contracts } = useSession();
  const mine = useEditor((state) => state.document);
  const { nodes } = diffDocuments(
    withoutSecrets(theirs.document, contracts),
    withoutSecrets(mine, contracts),
  );
  const differing = new Set([...nodes.added, ...nodes.removed, ...nodes.changed].map(({ id }) => id));
  const either = new Map([...theirs.document.nodes, ...mine.nodes].map((node) => [node.id, node]));
  const titles = [...either.values()]
    .filter(({ id }) => differing.has(id))
    .map((node) => titleOf(contracts, node));
  const others = titles.length > MOST_NAMED ? [`${titles.length - MOST_NAMED} more`] : [];
  const named = new Intl.ListFormat("en").format([...titles.slice(0, MOST_NAMED), ...others]);

  return (
    <div className={classes.banner} role="alert">
      <p>
        <b>This draft was changed elsewhere, so your edit isn&apos;t saved yet.</b> The two differ in{" "}
        {named || "their links, layout or secrets"}. Whichever you choose, Undo brings back the other.
      </p>
      <Button size="xs" variant="default" onClick={() => autosave.resolve("theirs")}>
        Load the newer draft
      </Button>
      <Button size="xs" variant="default" onClick={() => autosave.resolve("mine")}>
        Replace it with mine
      </Button>
    </div>
  );
}
