import { ActionIcon, Text, UnstyledButton } from "@mantine/core";
import {
  IconFileText,
  IconFileTypeDocx,
  IconFileTypeHtml,
  IconFileTypePdf,
  IconMarkdown,
  IconTrash,
} from "@tabler/icons-react";
import { useInfiniteQuery, useMutation } from "@tanstack/react-query";
import { useTRPC } from "@/components/api/trpc";
import { useCabinet } from "@/components/shell/cabinet-context";
import { confirm } from "@/components/ui/confirm";
import { ErrorNotice } from "@/components/ui/error-notice";
import { ShowOlder } from "@/components/ui/show-older";
import { Time } from "@/components/ui/time";
import type { Outputs } from "@/server/api/trpc/router";
import { formatCount } from "@/server/graph/amounts";
import classes from "./knowledge.module.css";
import { useRefreshKnowledge } from "./use-refresh";

export type KnowledgeFile = Outputs["knowledgeBases"]["upload"];

const icons = {
  text: IconFileText,
  markdown: IconMarkdown,
  html: IconFileTypeHtml,
  pdf: IconFileTypePdf,
  docx: IconFileTypeDocx,
};

export function useFiles(baseId: string) {
  const query = useInfiniteQuery(
    useTRPC().knowledgeBases.files.infiniteQueryOptions(
      { id: baseId },
      { getNextPageParam: ({ next }) => next },
    ),
  );
  return { query, files: query.data?.pages.flatMap(({ items }) => items) ?? [] };
}

interface FileListProps {
  baseId: string;
  chosen?: string;
  onChoose?(id: string): void;
}

export function FileList({ baseId, chosen, onChoose }: FileListProps) {
  const { query, files } = useFiles(baseId);
  return (
    <div>
      <ErrorNotice error={query.error} onRetry={query.refetch} />
      <ul className={classes.list} aria-label="Files">
        {files.map((file) => (
          <FileRow key={file.id} file={file} chosen={file.id === chosen} onChoose={onChoose} />
        ))}
      </ul>
      <ShowOlder list={query} />
    </div>
  );
}

function FileRow({
  file,
  chosen,
  onChoose,
}: {
  file: KnowledgeFile;
  chosen: boolean;
  onChoose?(id: string): void;
}) {
  const { id, name } = file;
  const { can } = useCabinet();
  const remove = useMutation(
    useTRPC().knowledgeFiles.remove.mutationOptions({ onSuccess: useRefreshKnowledge() }),
  );
  const Icon = icons[file.format];

  async function askToRemove() {
    const message = "Agents stop finding it at once, in the published version too.";
    if (await confirm({ title: `Delete “${name}”?`, message, confirmLabel: "Delete file" }))
      remove.mutate({ id });
  }

  const about = (
    <>
      <Text component="span" display="block" size="sm" fw={500} truncate title={name}>
        {name}
      </Text>
      <Text component="span" display="block" size="xs" c="dimmed" truncate>
        {formatCount(file.passages, "passage")} · {formatSize(file.bytes)} · <Time value={file.createdAt} />
      </Text>
    </>
  );
  return (
    <li className={classes.row}>
      <Icon size={20} stroke={1.5} aria-hidden />
      {onChoose ? (
        <UnstyledButton className={classes.about} aria-current={chosen} onClick={() => onChoose(id)}>
          {about}
        </UnstyledButton>
      ) : (
        <div className={classes.about}>{about}</div>
      )}
      {can("build") && (
        <ActionIcon
          className={classes.remove}
          variant="subtle"
          color="gray"
          aria-label={`Delete ${name}`}
          loading={remove.isPending}
          onClick={askToRemove}
        >
          <IconTrash size={15} />
        </ActionIcon>
      )}
    </li>
  );
}

function formatSize(bytes: number): string {
  return bytes < 2 ** 20 ? `${Math.ceil(bytes / 1024)} KB` : `${(bytes / 2 ** 20).toFixed(1)} MB`;
}
