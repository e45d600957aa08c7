import { CopyIcon } from "@/components/values/copy-icon";
import classes from "./fields.module.css";

export function Copyable({ name, text }: { name: string; text: string }) {
  return (
    <div className={classes.copyable} role="group" aria-label={name}>
      <code>{text}</code>
      <CopyIcon label={`Copy the ${name}`} text={() => text} />
    </div>
  );
}
