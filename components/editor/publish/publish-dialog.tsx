import { Button, Group, Modal, Paper, ScrollArea, Stack, Text, TextInput } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { useState, type ComponentType } from "react";
import { refusalOf, useTRPCClient } from "@/components/api/trpc";
import { useRefreshPipelines } from "@/components/pipelines/use-refresh";
import { ErrorNotice } from "@/components/ui/error-notice";
import { isBlocking, type Problem } from "@/server/graph/problem";
import { goTo } from "../actions";
import { ProblemRows } from "../panels/problem-rows";
import { useProblems, useSession } from "../session";
import { ChangeSummary } from "./change-summary";
import { DraftBehaviour } from "./draft-behaviour";
import { Published } from "./published";
import { UnsavedForms } from "./unsaved-forms";

/** What informs the decision. Each is shown above the message once nothing blocks publishing. */
const reviews: ComponentType[] = [UnsavedForms, ChangeSummary, DraftBehaviour];

export function PublishDialog({ opened, onClose }: { opened: boolean; onClose(): void }) {
  const { pipeline } = useSession();
  // It outlasts the dialog, which is closed to fix a problem.
  const [message, setMessage] = useState(pipeline.version ? "" : "First version");
  return (
    <Modal.Stack>
      <Modal
        stackId="publish"
        opened={opened}
        onClose={onClose}
        title={`Publish ${pipeline.name}`}
        size={620}
        returnFocus={false}
      >
        <PublishForm message={message} onMessage={setMessage} onClose={onClose} />
      </Modal>
    </Modal.Stack>
  );
}

interface PublishFormProps {
  message: string;
  onMessage(message: string): void;
  onClose(): void;
}

function PublishForm({ message, onMessage, onClose }: PublishFormProps) {
  const { pipeline, autosave } = useSession();
  const client = useTRPCClient();
  const refresh = useRefreshPipelines();
  const publish = useMutation({
    meta: { silent: true },
    async mutationFn() {
      const revision = await autosave.flush();
      return client.pipelines.publish.mutate({ id: pipeline.id, message, revision });
    },
    onSuccess: () => onMessage(""),
    onSettled: () => void refresh(),
  });
  const live = useProblems();
  if (publish.data) return <Published {...publish.data} onClose={onClose} />;

  const refusal = refusalOf(publish.error);
  const problems = refusal?.problems ?? live;
  const blocked = problems.some(isBlocking);
  const stale =
    refusal?.code === "stale_revision" &&
    "The draft has just been changed elsewhere. Look it over, and publish again.";
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        publish.mutate();
      }}
    >
      <Stack>
        {problems.length > 0 && <Obstacles problems={problems} onClose={onClose} />}
        {!blocked && reviews.map((Review, index) => <Review key={index} />)}
        <TextInput
          label="Message"
          description="What changed, for whoever reads Versions later."
          required
          withAsterisk={false}
          maxLength={200}
          data-autofocus
          value={message}
          onChange={(event) => onMessage(event.currentTarget.value)}
        />
        {!refusal?.problems && <ErrorNotice error={stale || publish.error} />}
        <Group justify="flex-end" gap="xs">
          <Button variant="default" onClick={onClose}>
            Cancel
          </Button>
          <Button type="submit" disabled={blocked || message.trim() === ""} loading={publish.isPending}>
            Publish version {(pipeline.version ?? 0) + 1}
          </Button>
        </Group>
      </Stack>
    </form>
  );
}

function Obstacles({ problems, onClose }: { problems: Problem[]; onClose(): void }) {
  const session = useSession();
  const router = useRouter();
  const blocking = problems.filter(isBlocking).length;
  const count = blocking === 1 ? "One problem blocks" : `${blocking} problems block`;

  function pick(node: string, field?: string) {
    onClose();
    if (!session.canvas.current) router.push(`/pipelines/${session.pipeline.id}`);
    goTo(session, node, field);
  }

  return (
    <div>
      <Text size="sm" fw={500} mb={6}>
        {blocking > 0 ? `${count} publishing.` : "These warnings don't block publishing."}
      </Text>
      <Paper withBorder>
        <ScrollArea.Autosize mah={280} p={4} scrollbars="y">
          <ProblemRows problems={problems} onPick={pick} />
        </ScrollArea.Autosize>
      </Paper>
    </div>
  );
}
