import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useTRPC } from "@/components/api/trpc";
import { useRefreshPipelines } from "@/components/pipelines/use-refresh";
import { useSession } from "../session";
import classes from "./header.module.css";

/** The title, renamed in place. */
export function PipelineName() {
  const { pipeline, readOnly } = useSession();
  const [typed, setTyped] = useState<string>();
  const rename = useMutation(
    useTRPC().pipelines.rename.mutationOptions({ onSuccess: useRefreshPipelines() }),
  );

  function finish() {
    const name = typed?.trim();
    if (!name || name === pipeline.name) return setTyped(undefined);
    rename.mutate({ id: pipeline.id, name }, { onSuccess: () => setTyped(undefined) });
  }

  const shown = typed ?? pipeline.name;
  return (
    <div className={classes.name}>
      <h1>{shown}</h1>
      {!readOnly && (
        <input
          aria-label="Pipeline name"
          maxLength={200}
          value={shown}
          onChange={(event) => setTyped(event.currentTarget.value)}
          onBlur={finish}
          onKeyDown={(event) => {
            if (event.key === "Enter") event.currentTarget.blur();
            if (event.key === "Escape") setTyped(undefined);
          }}
        />
      )}
    </div>
  );
}
