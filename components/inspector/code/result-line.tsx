import { IconCornerDownRight } from "@tabler/icons-react";
import { useState } from "react";
import { summarise } from "@/components/values/summarise";
import { ValueView } from "@/components/values/value-view";
import classes from "./code.module.css";
import type { Inspection } from "./inspect";
import { typeLabel } from "./places";

/** Under a field: the type of its result, and its value on the last run, which a click opens in full. */
export function ResultLine({ result }: { result: NonNullable<Inspection["result"]> }) {
  const [open, setOpen] = useState(false);
  const { type, preview } = result;
  const value = preview && "value" in preview ? preview.value : undefined;

  return (
    <>
      <div className={classes.result} role="group" aria-label="Result">
        <IconCornerDownRight size={13} />
        {!preview && type.kind === "any" ? (
          <span>Its type is checked when it runs</span>
        ) : (
          <span className={classes.chip}>{typeLabel({ type, value })}</span>
        )}
        {value !== undefined && (
          <>
            <button
              type="button"
              className={classes.preview}
              // Tab goes from one field straight to the next.
              tabIndex={-1}
              aria-expanded={open}
              onClick={() => setOpen(!open)}
            >
              {summarise(value)}
            </button>
            <span className={classes.when}>last run</span>
          </>
        )}
        {preview && "failure" in preview && <span>{preview.failure}</span>}
      </div>
      {open && value !== undefined && (
        <ValueView label="Value on the last run" value={value} maxHeight={240} />
      )}
    </>
  );
}
