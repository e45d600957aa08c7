import { ActionIcon, Button, type ButtonProps, SegmentedControl, Tooltip } from "@mantine/core";
import { type Icon, IconChevronRight, IconPlus } from "@tabler/icons-react";
import type { ComponentProps, ReactNode } from "react";
import classes from "./controls.module.css";
import { useForm } from "./form/context";

interface IconButtonProps {
  label: string;
  icon: Icon;
  disabled?: boolean;
  onClick(): void;
}

/** It edits, so a read-only form leaves it out. */
export function EditButton({ label, icon: Glyph, ...button }: IconButtonProps) {
  if (useForm().readOnly) return null;
  return (
    <Tooltip label={label}>
      <ActionIcon
        aria-label={label}
        className={classes.icon}
        variant="subtle"
        color="gray"
        size={24}
        {...button}
      >
        <Glyph size={14} />
      </ActionIcon>
    </Tooltip>
  );
}

export function AddButton(props: ButtonProps & Omit<ComponentProps<"button">, "style">) {
  if (useForm().readOnly) return null;
  return (
    <Button
      classNames={{ root: classes.add, section: classes.addIcon }}
      variant="subtle"
      size="compact-xs"
      leftSection={<IconPlus size={13} />}
      {...props}
    />
  );
}

interface ModeSwitchProps<Mode extends string> {
  label: string;
  modes: { value: Mode; label: string; disabled?: boolean }[];
  value: Mode;
  onChange(mode: Mode): void;
}

/** Chooses between ways to edit one value. */
export function ModeSwitch<Mode extends string>({ label, modes, ...control }: ModeSwitchProps<Mode>) {
  return (
    <SegmentedControl<Mode>
      aria-label={label}
      classNames={{ root: classes.modes, label: classes.mode }}
      size="xs"
      withItemsBorders={false}
      transitionDuration={0}
      data={modes}
      {...control}
    />
  );
}

interface DisclosureProps {
  open: boolean;
  onToggle(open: boolean): void;
  label?: string;
  children?: ReactNode;
}

export function Disclosure({ open, onToggle, label, children }: DisclosureProps) {
  return (
    <button
      type="button"
      className={classes.disclosure}
      aria-label={label}
      aria-expanded={open}
      onClick={() => onToggle(!open)}
    >
      <IconChevronRight size={14} />
      {children}
    </button>
  );
}

interface CardProps {
  /** The accessible name. */
  label: string;
  path: string;
  title: ReactNode;
  actions: ReactNode;
  /** It was just added, and may be below the fold. */
  isNew?: boolean;
  children: ReactNode;
}

function scrollTo(card: HTMLElement | null): void {
  card?.scrollIntoView({ block: "nearest" });
}

/** One item of a list, or one receiver. */
export function ItemCard({ label, path, title, actions, isNew, children }: CardProps) {
  return (
    <div
      ref={isNew ? scrollTo : undefined}
      className={classes.card}
      role="group"
      aria-label={label}
      data-field={path}
    >
      <div className={classes.cardHeading}>
        <div className={classes.cardTitle}>{title}</div>
        {actions}
      </div>
      {children && <div className={classes.cardBody}>{children}</div>}
    </div>
  );
}
