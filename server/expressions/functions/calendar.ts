import { LRUCache } from "lru-cache";
import { spend, spendOnce } from "../budget";
import { DAY_MS } from "../durations";
import { quote } from "../syntax";
import type { Numeric } from "../value";
import { shorten } from "../wording";
import { badValue } from "./define";

const FIRST_MS = Date.parse("0001-01-01T00:00:00Z");
const LAST_MS = Date.parse("9999-12-31T23:59:59.999Z");

const formats = new LRUCache<string, Intl.DateTimeFormat>({ max: 1000 });

export function zoneFormat(zone: string): Intl.DateTimeFormat {
  const name = zone.toLowerCase();
  let format = formats.get(name);
  if (!format) {
    try {
      format = new Intl.DateTimeFormat("en-US", { timeZone: zone, timeZoneName: "longOffset" });
    } catch {
      throw badValue(
        `There is no time zone ${quote(shorten(zone))}.`,
        "Use a name such as 'Europe/Berlin' or 'UTC'.",
      );
    }
    formats.set(name, format);
  }
  return format;
}

/** How far the zone's clocks are ahead of UTC at that instant, in milliseconds. */
export function offsetAt(instant: number, zone: string): number {
  if (zone === "UTC") return 0;
  spendOnce(zone, 5000);
  spend(40);
  const [, sign, hours = 0, minutes = 0, seconds = 0] =
    /GMT([+−-])(\d+):(\d+)(?::(\d+))?/.exec(zoneFormat(zone).format(instant)) ?? [];
  const size = ((Number(hours) * 60 + Number(minutes)) * 60 + Number(seconds)) * 1000;
  return sign === "+" ? size : 0 - size;
}

/** A Date whose UTC fields are what the zone's clocks show at that instant. */
export function clockAt(instant: number, zone: string): Date {
  return new Date(instant + offsetAt(instant, zone));
}

/** A time that the clocks show twice is the first one; a time that they skip moves forward. */
export function instantOfClock(clock: number, zone: string): number {
  const before = offsetAt(inRange(clock) - DAY_MS, zone);
  const after = offsetAt(clock + DAY_MS, zone);
  const offset = [before, after].find((candidate) => offsetAt(clock - candidate, zone) === candidate);
  return clock - (offset ?? before);
}

function inRange(instant: number): number {
  if (instant >= FIRST_MS && instant <= LAST_MS) return instant;
  throw badValue(
    "The date is outside the years 1 to 9999.",
    "A number is read as seconds since 1970: divide milliseconds by 1000.",
  );
}

export function toIso(instant: number): string {
  spend(20);
  return new Date(inRange(instant)).toISOString();
}

const ISO = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(:\d\d(?:\.\d{1,9})?)? ?(Z|[+-]\d\d:?\d\d)?)?$/;

/** A text with no offset of its own is read in `zone`. */
export function instantOf(date: string | Numeric, zone: string): number {
  spend(40);
  if (typeof date !== "string") return inRange(Math.round(Number(date) * 1000));

  const [, day, time = "00:00", seconds = ":00", offset] = ISO.exec(date.trim()) ?? [];
  const parsed = Date.parse(`${day}T${time}${seconds}${offset?.replace(/(\d\d):?(\d\d)/, "$1:$2") ?? "Z"}`);
  // Date.parse takes 30 February for a day in March.
  if (!day || Number.isNaN(parsed) || !new Date(day).toISOString().startsWith(day)) {
    throw badValue(
      `The text ${quote(shorten(date))} isn't a date.`,
      "Write it like 2030-01-31 or 2030-01-31T09:30:00Z.",
    );
  }
  return offset ? parsed : instantOfClock(parsed, zone);
}
