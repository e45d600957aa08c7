import { Text } from "@mantine/core";
import classes from "./knowledge.module.css";

export interface ShownPassage {
  file?: string;
  heading?: string;
  page?: number | null;
  text: string;
}

interface PassageListProps {
  passages: ShownPassage[];
  /** Words to mark, as the passages spell them. */
  matched?: string[];
}

export function PassageList({ passages, matched }: PassageListProps) {
  const words = new Set(matched);
  return (
    <ol className={classes.passages} aria-label="Passages">
      {passages.map(({ file, heading = "", page, text }, index) => (
        <li key={index} className={classes.passage}>
          <header>
            <Text component="span" size="sm" fw={600}>
              {marked(heading || (file ?? ""), words)}
            </Text>
            <Text component="span" size="xs" c="dimmed">
              {[heading && file, page && `page ${page}`].filter(Boolean).join(" · ")}
            </Text>
          </header>
          <p>{marked(text, words)}</p>
        </li>
      ))}
    </ol>
  );
}

function marked(text: string, words: Set<string>) {
  if (words.size === 0) return text;
  return text
    .split(/([\p{L}\p{N}]+)/u)
    .map((part, index) => (words.has(part) ? <mark key={index}>{part}</mark> : part));
}
