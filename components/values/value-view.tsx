"use client";

import { IconChevronRight } from "@tabler/icons-react";
import { useMemo, useState } from "react";
import { stringifyJson } from "@/server/expressions/json";
import type { Value, ValueObject } from "@/server/expressions/value";
import { CopyIcon } from "./copy-icon";
import { summarise } from "./summarise";
import colours from "./syntax.module.css";
import classes from "./value-view.module.css";

const ENTRIES_AT_ONCE = 100;
const CHARACTERS_AT_FIRST = 400;
/** A branch with more entries starts closed, or one long list would open hundreds of items. */
const MOST_ENTRIES_OPENED = 20;

type Branching = Value[] | ValueObject;

interface ValueViewProps {
  value: Value;
  /** The accessible name. */
  label?: string;
  /** How many levels start open. */
  depth?: number;
  maxHeight?: number | string;
}

/** A JSON value as a tree. Only what is open is drawn, so megabytes cost no more than a screenful. */
export function ValueView({ value, label = "Value", depth = 2, maxHeight = 360 }: ValueViewProps) {
  return (
    <div className={classes.root} role="group" aria-label={label}>
      <div className={classes.scroller} style={{ maxHeight }}>
        {branches(value) ? <Entries value={value} depth={depth - 1} /> : <Leaf value={value} />}
      </div>
      <CopyIcon className={classes.copyAll} label="Copy all" text={() => clipboardText(value)} />
    </div>
  );
}

function branches(value: Value): value is Branching {
  if (Array.isArray(value)) return value.length > 0;
  return typeof value === "object" && value !== null && Object.keys(value).length > 0;
}

function clipboardText(value: Value): string {
  return typeof value === "string" ? value : stringifyJson(value, 2);
}

function Entries({ value, depth }: { value: Branching; depth: number }) {
  const [shown, setShown] = useState(ENTRIES_AT_ONCE);
  const entries = useMemo(() => Object.entries(value), [value]);
  const hidden = entries.length - shown;
  const depthBelow = entries.length > MOST_ENTRIES_OPENED ? 0 : depth;

  return (
    <ul className={classes.entries}>
      {entries.slice(0, shown).map(([name, item]) => (
        <Entry key={name} name={name} value={item} depth={depthBelow} />
      ))}
      {hidden > 0 && (
        <li className={classes.row}>
          <button type="button" className={classes.more} onClick={() => setShown(shown * 2)}>
            Show {Math.min(shown, hidden).toLocaleString("en")} more of {entries.length.toLocaleString("en")}
          </button>
        </li>
      )}
    </ul>
  );
}

function Entry({ name, value, depth }: { name: string; value: Value; depth: number }) {
  const [open, setOpen] = useState(depth > 0);
  const [pointed, setPointed] = useState(false);
  const isBranch = useMemo(() => branches(value), [value]);

  return (
    <li>
      <div
        className={classes.row}
        onPointerEnter={() => setPointed(true)}
        onPointerLeave={() => setPointed(false)}
      >
        {isBranch ? (
          <button
            type="button"
            className={classes.toggle}
            aria-expanded={open}
            onClick={() => setOpen(!open)}
          >
            <IconChevronRight size={12} className={classes.chevron} />
            <span className={colours.name}>{name}</span>
            {Array.isArray(value) && <span className={classes.count}>{value.length}</span>}
            {!open && <span className={classes.summary}>{summarise(value)}</span>}
          </button>
        ) : (
          <span className={classes.pair}>
            <span className={colours.name}>{name}</span>
            <span className={colours.punctuation}>: </span>
            <Leaf value={value} />
          </span>
        )}
        {pointed && (
          <CopyIcon className={classes.copy} label={`Copy ${name}`} text={() => clipboardText(value)} />
        )}
      </div>
      {open && branches(value) && <Entries value={value} depth={depth - 1} />}
    </li>
  );
}

function Leaf({ value }: { value: Value }) {
  const [shown, setShown] = useState(CHARACTERS_AT_FIRST);
  if (typeof value !== "string") {
    const isNumber = typeof value === "number" || typeof value === "bigint";
    return <span className={isNumber ? colours.number : colours.constant}>{summarise(value)}</span>;
  }

  const cut = value.length > shown;
  return (
    <>
      <span className={colours.text}>{`"${value.slice(0, shown)}${cut ? "…" : '"'}`}</span>
      {cut && (
        <button type="button" className={classes.more} onClick={() => setShown(shown * 10)}>
          Show more of {value.length.toLocaleString("en")} characters
        </button>
      )}
    </>
  );
}
