import { summarise } from "@/components/values/summarise";
import classes from "./code.module.css";
import { type Place, typeLabel } from "./places";

const MOST_OPTIONS = 60;

/** The shallowest matches, each key followed by its parts. */
export function searchPlaces(places: Place[], search: string): Place[] {
  const wanted = search.trim().toLowerCase();
  const found = places.filter(({ path }) => path.toLowerCase().includes(wanted)).slice(0, MOST_OPTIONS);
  return found.sort((a, b) => a.path.localeCompare(b.path, "en"));
}

/** A key or a path in a list: its name, its type, and its value on the last run. */
export function PlaceOption({ place }: { place: Place }) {
  return (
    <span className={classes.place}>
      <code>{place.path}</code>
      <span className={classes.type}>{typeLabel(place)}</span>
      {place.value !== undefined && <span className={classes.value}>{summarise(place.value)}</span>}
    </span>
  );
}
