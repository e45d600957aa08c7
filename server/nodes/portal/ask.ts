import { toText } from "@/server/expressions/placement";
import type { NodeContext } from "../context";
import { StepFailure } from "../failure";
import type { Outgoing } from "../ports";

/** Sends a question through a port and waits for its answer. `name` tells a node's questions apart. */
export async function ask(
  { wait }: Pick<NodeContext<unknown>, "wait">,
  name: string,
  question: Outgoing,
  seconds: number | undefined,
): Promise<string> {
  const completion = await wait({
    name,
    kind: "answer",
    seconds,
    request: { port: question.port, text: question.text },
    placeholder: { outcome: "done", value: "" },
    open: (stores, waitpointId) => stores.sendMessage({ ...question, waitpointId }),
  });
  if (completion.outcome === "done") return toText(completion.value);
  throw new StepFailure(
    "timeout",
    `No answer came through "${question.port}" within ${seconds} s. A later one will wait in this port's mailbox.`,
  );
}
