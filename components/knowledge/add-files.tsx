import { Button, CloseButton, FileButton, Group, Progress, Text } from "@mantine/core";
import { IconAlertCircle, IconFileUpload } from "@tabler/icons-react";
import { useRef, useState, type DragEvent } from "react";
import classes from "./knowledge.module.css";
import { PasteText } from "./paste-text";
import { useUploads, type Upload } from "./use-uploads";

export function AddFiles({ baseId }: { baseId: string }) {
  const { uploads, add, dismiss } = useUploads(baseId);
  const [over, setOver] = useState(false);
  const [pasting, setPasting] = useState(false);
  const resetChoice = useRef<() => void>(null);

  function drag(event: DragEvent) {
    event.preventDefault();
    setOver(event.type === "dragover");
    if (event.type === "drop") add([...event.dataTransfer.files]);
  }

  function choose(files: File[]) {
    add(files);
    // Or the same file, once mended, couldn't be chosen again.
    resetChoice.current?.();
  }

  return (
    <>
      <div className={classes.drop} data-over={over} onDragOver={drag} onDragLeave={drag} onDrop={drag}>
        <Text size="sm" fw={500}>
          Drop files here
        </Text>
        <Text size="xs" c="dimmed">
          PDF, DOCX, HTML, Markdown, CSV or text, up to 20 MB each
        </Text>
        <Group gap="xs" mt="xs" justify="center">
          <FileButton multiple resetRef={resetChoice} onChange={choose}>
            {(props) => (
              <Button {...props} variant="default" size="xs">
                Choose files
              </Button>
            )}
          </FileButton>
          <Button variant="default" size="xs" onClick={() => setPasting(true)}>
            Paste text
          </Button>
        </Group>
      </div>
      <ul className={classes.list} aria-label="Uploads">
        {uploads.map((upload) => (
          <UploadRow key={upload.key} upload={upload} onDismiss={() => dismiss(upload.key)} />
        ))}
      </ul>
      {pasting && <PasteText baseId={baseId} onClose={() => setPasting(false)} />}
    </>
  );
}

function UploadRow({ upload: { name, sent, fault }, onDismiss }: { upload: Upload; onDismiss(): void }) {
  return (
    <li className={classes.row} data-failed={fault !== undefined}>
      {fault ? <IconAlertCircle size={20} stroke={1.5} /> : <IconFileUpload size={20} stroke={1.5} />}
      <div className={classes.about}>
        <Text size="sm" fw={500} truncate>
          {name}
        </Text>
        {fault ? (
          <Text size="xs" role="alert">
            {fault.replace(`"${name}"`, "It")}
          </Text>
        ) : (
          <>
            <Text size="xs" c="dimmed">
              {stageOf(sent)}
            </Text>
            <Progress value={100 * (sent ?? 0)} animated={sent === 1} size={4} mt={4} aria-label={name} />
          </>
        )}
      </div>
      {fault && <CloseButton size="sm" aria-label={`Dismiss ${name}`} onClick={onDismiss} />}
    </li>
  );
}

function stageOf(sent: number | undefined): string {
  if (sent === undefined) return "Waiting";
  return sent < 1 ? `Uploading, ${Math.floor(100 * sent)}%` : "Reading and indexing";
}
