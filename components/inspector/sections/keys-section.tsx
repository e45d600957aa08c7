import { Badge } from "@mantine/core";
import { useState } from "react";
import { CopyIcon } from "@/components/values/copy-icon";
import { PlaceOption } from "../code/place-option";
import { keysOf, partsOf, type Place } from "../code/places";
import { Disclosure } from "../controls";
import { useForm } from "../form/context";
import classes from "../inspector.module.css";

export function KeysSection({ produced }: { produced: Place[] }) {
  const { scopeAt } = useForm();
  return (
    <>
      <KeyList
        title="Keys it produces"
        places={produced.toSorted((a, b) => a.path.localeCompare(b.path, "en"))}
        startsOpen
      />
      <KeyList title="Keys it can read" places={keysOf(scopeAt())} />
    </>
  );
}

function KeyList({
  title,
  places,
  startsOpen = false,
}: {
  title: string;
  places: Place[];
  startsOpen?: boolean;
}) {
  const [open, setOpen] = useState(startsOpen);
  if (places.length === 0) return null;
  return (
    <section className={classes.extra} aria-label={title}>
      <Disclosure open={open} onToggle={setOpen}>
        {title}
        <Badge component="span" color="gray" size="sm">
          {places.length}
        </Badge>
      </Disclosure>
      {open && <PlaceTree places={places} />}
    </section>
  );
}

function PlaceTree({ places }: { places: Place[] }) {
  return (
    <ul className={classes.keys}>
      {places.map((place, index) => (
        <PlaceItem key={index} place={place} />
      ))}
    </ul>
  );
}

function PlaceItem({ place }: { place: Place }) {
  const [open, setOpen] = useState(false);
  const parts = partsOf(place);
  return (
    <li>
      <div className={classes.key}>
        <span>
          {parts.length > 0 && <Disclosure label={`Parts of ${place.path}`} open={open} onToggle={setOpen} />}
        </span>
        <PlaceOption place={place} />
        <CopyIcon className={classes.copy} label={`Copy ${place.path}`} text={() => place.path} />
      </div>
      {open && <PlaceTree places={parts} />}
    </li>
  );
}
