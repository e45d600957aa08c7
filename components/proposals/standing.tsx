import { Button } from "@mantine/core";
import { IconRefresh } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { messageOf, useTRPCClient } from "@/components/api/trpc";
import { useSession } from "@/components/editor/session";
import { useRefreshPipelines } from "@/components/pipelines/use-refresh";
import { Time } from "@/components/ui/time";
import classes from "./proposals.module.css";
import type { Proposal } from "./review";

/** Why it can't be accepted, if it can't. */
export function Standing({ proposal }: { proposal: Proposal }) {
  const { id, status, decidedBy, decidedAt, reason } = proposal;
  if (status === "outdated") return <Outdated id={id} />;
  if (!decidedAt) return null;
  return (
    <div className={classes.standing}>
      <p>
        {decidedBy} {status} it <Time value={decidedAt} />
        {reason ? `: ${reason}` : "."}
      </p>
    </div>
  );
}

function Outdated({ id }: { id: string }) {
  const { proposals } = useTRPCClient();
  const { autosave, readOnly } = useSession();
  const refresh = useRefreshPipelines();
  const update = useMutation({
    meta: { silent: true },
    async mutationFn() {
      await autosave.flush();
      await proposals.update.mutate({ id }).finally(refresh);
    },
  });
  return (
    <div className={classes.standing} data-outdated role="status">
      <p>
        {update.error
          ? messageOf(update.error)
          : "The draft has changed since this was proposed. Update it to keep both changes."}
      </p>
      {!readOnly && (
        <Button
          size="xs"
          variant="default"
          leftSection={<IconRefresh size={14} />}
          loading={update.isPending}
          onClick={() => update.mutate()}
        >
          Update the proposal
        </Button>
      )}
    </div>
  );
}
