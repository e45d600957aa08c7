import { Text, TextInput } from "@mantine/core";
import { IconSearch } from "@tabler/icons-react";
import { Fragment, useId, useState, type KeyboardEvent, type ReactNode } from "react";
import { ContractTile } from "@/components/canvas/contract-tile";
import { DRAG_TYPE } from "@/components/canvas/model";
import { search, type Choice } from "./choices";
import classes from "./search-list.module.css";

interface SearchListProps {
  label: string;
  choices: Choice[];
  /** What to say when there are no choices at all. */
  empty?: string;
  /** Choices can be dragged onto the canvas. */
  draggable?: boolean;
  onPick(id: string): void;
  /** Shown between the field and the list. */
  children?: ReactNode;
}

const MOST_SHOWN = 100;
const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

export function SearchList({ label, choices, empty, draggable, onPick, children }: SearchListProps) {
  const listId = useId();
  const [query, setQuery] = useState("");
  const [active, setActive] = useState(0);
  const found = search(choices, query).slice(0, MOST_SHOWN);

  function onKeyDown(event: KeyboardEvent) {
    const step = STEPS[event.key];
    const choice = found[active];
    if (!choice || (!step && event.key !== "Enter")) return;
    event.preventDefault();
    if (!step) return onPick(choice.id);
    const next = (active + step + found.length) % found.length;
    setActive(next);
    document.getElementById(`${listId}-${next}`)?.scrollIntoView({ block: "nearest" });
  }

  return (
    <div className={classes.search} onKeyDown={onKeyDown}>
      <TextInput
        m={8}
        role="combobox"
        aria-label={label}
        aria-expanded
        aria-controls={listId}
        aria-activedescendant={found[active] && `${listId}-${active}`}
        autoComplete="off"
        autoFocus
        data-autofocus
        placeholder={label}
        leftSection={<IconSearch size={15} />}
        value={query}
        onChange={(event) => {
          setQuery(event.currentTarget.value);
          setActive(0);
        }}
      />
      {children}
      <div id={listId} className={classes.list} role="listbox" aria-label="Matches" tabIndex={-1}>
        {found.map((choice, index) => (
          <Fragment key={choice.id}>
            {query === "" && choice.section !== found[index - 1]?.section && (
              <div className={classes.section} aria-hidden>
                {choice.section}
              </div>
            )}
            <div
              id={`${listId}-${index}`}
              className={classes.choice}
              role="option"
              aria-selected={index === active}
              draggable={draggable}
              onDragStart={(event) => event.dataTransfer.setData(DRAG_TYPE, choice.id)}
              onMouseMove={() => setActive(index)}
              onClick={() => onPick(choice.id)}
            >
              <ContractTile icon={choice.icon} color={choice.color} />
              <div>
                <Text size="sm" fw={500} truncate>
                  {choice.title} {choice.tag && <span className={classes.tag}>{choice.tag}</span>}
                </Text>
                <Text size="xs" c="dimmed" lineClamp={2}>
                  {choice.detail}
                </Text>
              </div>
            </div>
          </Fragment>
        ))}
      </div>
      {found.length === 0 && (
        <Text size="sm" c="dimmed" ta="center" p="lg" role="status">
          {choices.length === 0 ? empty : `Nothing matches “${query}”. Try another word.`}
        </Text>
      )}
    </div>
  );
}
