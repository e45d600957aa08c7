import type { ReactNode } from "react";
import { ValueView } from "@/components/values/value-view";
import type { Value } from "@/server/expressions/value";
import classes from "./details.module.css";

export function Part({ title, children }: { title: string; children: ReactNode }) {
  return (
    <section className={classes.part} aria-label={title}>
      <h3>{title}</h3>
      {children}
    </section>
  );
}

/** A value under a small label. With no value, there is neither. */
export function Labelled({ label, value }: { label: string; value: Value | undefined }) {
  if (value === undefined) return null;
  return (
    <div>
      <div className={classes.label}>{label}</div>
      <ValueView label={label} value={value} maxHeight={280} />
    </div>
  );
}
