import { Anchor, Loader, Text } from "@mantine/core";
import { IconArrowBackUp, IconCheck } from "@tabler/icons-react";
import Link from "next/link";
import { useSession } from "@/components/editor/session";
import { ErrorNotice } from "@/components/ui/error-notice";
import { Prose } from "@/components/ui/prose";
import classes from "./proposals.module.css";
import { reviewPath, type ChangeRequest } from "./use-change-request";

export function Progress({ request }: { request: ChangeRequest }) {
  const { status, steps, text } = request;
  return (
    <div className={classes.progress} role="log" aria-label="Progress">
      {status !== "working" && (
        <Text size="xs" c="dimmed" lineClamp={2}>
          You asked: {text}
        </Text>
      )}
      <ol>
        {steps.map(({ title, refusal }, index) => (
          <li key={index} data-refused={refusal !== undefined || undefined}>
            {refusal ? <IconArrowBackUp size={15} aria-hidden /> : <IconCheck size={15} aria-hidden />}
            <span>
              {title}
              {refusal && (
                <small>
                  Sent back to mend: <Prose text={refusal} />
                </small>
              )}
            </span>
          </li>
        ))}
        {status === "working" && (
          <li>
            <Loader size={13} m={1} mt={3} />
            Waiting for the model
          </li>
        )}
      </ol>
      <Ending request={request} />
    </div>
  );
}

function Ending({ request: { status, message, proposalId } }: { request: ChangeRequest }) {
  const { pipeline } = useSession();
  if (proposalId) {
    return (
      <Anchor component={Link} href={reviewPath(pipeline.id, proposalId)} size="sm" fw={500}>
        Open the proposal
      </Anchor>
    );
  }
  if (status === "failed") return <ErrorNotice title="No proposal was made" error={message} />;
  if (status === "answered") return <p className={classes.said}>{message}</p>;
  return status === "stopped" && <Text size="sm">Stopped. Nothing was proposed.</Text>;
}
