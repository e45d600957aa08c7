import { Anchor } from "@mantine/core";
import { useState } from "react";
import { CopyIcon } from "@/components/values/copy-icon";
import { samplePayload } from "@/server/graph/sample-payload";
import type { FieldGroup } from "@/server/graph/walk-fields";
import { Hint } from "../field-frame";
import { curlExample } from "./curl-example";
import classes from "./fields.module.css";

/** A receiver's URL. One that takes a payload of the caller's own also gets an example call. */
export function ReceiverAddress({ url, group }: { url: string | undefined; group: FieldGroup }) {
  const [showsExample, showExample] = useState(false);
  if (!url) return <Hint>Its URL appears here once the draft is saved.</Hint>;

  const shapeField = Object.keys(group.fields).find((name) => group.fields[name]?.kind === "shape");
  const shape = shapeField && group.values[shapeField];

  return (
    <div className={classes.stack}>
      <Copyable name="URL" text={url} />
      <Hint>
        It answers once the pipeline is published.{" "}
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
    </div>
  );
}

function Copyable({ name, text }: { name: string; text: string }) {
  return (
    <div className={classes.copyable} role="group" aria-label={name}>
      <code>{text}</code>
      <CopyIcon label={`Copy the ${name}`} text={() => text} />
    </div>
  );
}
