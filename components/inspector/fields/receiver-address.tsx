import { Anchor } from "@mantine/core";
import { useState } from "react";
import { BotStatus } from "@/components/chat/bot-status";
import { ChatSharing } from "@/components/chat/sharing";
import { samplePayload } from "@/server/graph/sample-payload";
import { useCabinet } from "@/components/shell/cabinet-context";
import type { FieldGroup } from "@/server/graph/walk-fields";
import { Hint } from "../field-frame";
import { useForm } from "../form/context";
import { Copyable } from "./copyable";
import { curlExample } from "./curl-example";
import classes from "./fields.module.css";
import { ReplaceUrl } from "./replace-url";

/** A receiver's URL. One that takes a payload of the caller's own also gets an example call. */
export function ReceiverAddress({ url, group }: { url: string | undefined; group: FieldGroup }) {
  const [showsExample, showExample] = useState(false);
  const { pipelineId } = useForm();
  const { support, can } = useCabinet();
  const { receiver } = group;
  if (support) return <Hint>Its address is hidden from support staff.</Hint>;
  if (receiver?.contract.kind === "telegram")
    return <BotStatus pipelineId={pipelineId} receiverId={receiver.id} />;
  if (!can("build")) return <Hint>Only builders see its URL, since whoever has it can start real runs.</Hint>;
  if (!url || !receiver) return <Hint>Its URL appears here once the draft is saved.</Hint>;

  const replace = <ReplaceUrl pipelineId={pipelineId} receiverId={receiver.id} />;
  if (receiver.contract.kind === "chat") {
    return (
      <div className={classes.stack}>
        <ChatSharing url={url} />
        {replace}
      </div>
    );
  }

  const shapeField = Object.keys(group.fields).find((name) => group.fields[name]?.kind === "shape");
  const shape = shapeField && group.values[shapeField];

  return (
    <div className={classes.stack}>
      <Copyable name="URL" text={url} />
      <Hint>
        It answers once the pipeline is published.{" "}
        {receiver.contract.kind === "messenger" &&
          "Then give it to Meta as the callback URL, and subscribe the page to messages."}
        {shapeField && (
          <Anchor
            component="button"
            inherit
            aria-expanded={showsExample}
            onClick={() => showExample(!showsExample)}
          >
            {showsExample ? "Hide" : "Show"} a curl example
          </Anchor>
        )}
      </Hint>
      {showsExample && <Copyable name="curl example" text={curlExample(url, samplePayload(shape))} />}
      {replace}
    </div>
  );
}
