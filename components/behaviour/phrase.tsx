import classes from "./behaviour.module.css";

/** A sentence in which names stand between backticks. */
export function Phrase({ text }: { text: string }) {
  return text.split(/`([^`]+)`/).map((part, index) =>
    index % 2 === 0 ? (
      part
    ) : (
      <code key={index} className={classes.name}>
        {part}
      </code>
    ),
  );
}
