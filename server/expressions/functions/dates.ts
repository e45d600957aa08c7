import { spend } from "../budget";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "../durations";
import { quote } from "../syntax";
import { NUMBER, TEXT } from "../types";
import { ownField } from "../value";
import { shorten } from "../wording";
import { clockAt, instantOf, instantOfClock, offsetAt, toIso, zoneFormat } from "./calendar";
import { badValue, defineFunction, either, number, optional, text, vetted } from "./define";

const date = either(text, number);
const zone = optional(vetted(zoneFormat));

const DURATIONS = { second: 1000, minute: MINUTE_MS, hour: HOUR_MS, day: DAY_MS, week: 7 * DAY_MS };
const MONTHS = "January February March April May June July August September October November December".split(
  " ",
);
const WEEKDAYS = "Sunday Monday Tuesday Wednesday Thursday Friday Saturday".split(" ");

const PARTS = {
  year: (clock: Date) => clock.getUTCFullYear(),
  month: (clock: Date) => clock.getUTCMonth() + 1,
  day: (clock: Date) => clock.getUTCDate(),
  weekday: (clock: Date) => clock.getUTCDay() || 7,
  hour: (clock: Date) => clock.getUTCHours(),
  minute: (clock: Date) => clock.getUTCMinutes(),
  second: (clock: Date) => clock.getUTCSeconds(),
};

/** Units may be plural. */
function pick<Choice>(choices: Record<string, Choice>, name: string): Choice {
  const choice = ownField(choices, name.replace(/s$/, ""));
  if (choice !== undefined) return choice;
  const fix = `Use one of ${Object.keys(choices).map(quote).join(", ")}.`;
  throw badValue(`${quote(shorten(name))} isn't a unit here.`, fix);
}

type Mover = (instant: number, amount: number, zone: string) => number;

function byDuration(duration: number): Mover {
  return (instant, amount) => instant + Math.round(amount * duration);
}

/** Keeps the time of day across a change of the clocks. */
function byDays(days: number): Mover {
  return (instant, amount, zone) =>
    instantOfClock(clockAt(instant, zone).getTime() + amount * days * DAY_MS, zone);
}

/** A month after 31 January is the last of February. */
function byMonths(months: number): Mover {
  return (instant, amount, zone) => {
    const count = amount * months;
    if (!Number.isInteger(count)) throw badValue("A part of a month can't be added.", "Add days instead.");
    const clock = clockAt(instant, zone);
    const day = clock.getUTCDate();
    clock.setUTCMonth(clock.getUTCMonth() + count + 1, 0);
    return instantOfClock(clock.setUTCDate(Math.min(day, clock.getUTCDate())), zone);
  };
}

const MOVERS = {
  second: byDuration(DURATIONS.second),
  minute: byDuration(DURATIONS.minute),
  hour: byDuration(DURATIONS.hour),
  day: byDays(1),
  week: byDays(7),
  month: byMonths(1),
  year: byMonths(12),
};

function pad(value: number, length = 2): string {
  return String(value).padStart(length, "0");
}

/** A longer token comes before any that it begins with. */
const TOKENS: Record<string, (clock: Date, offset: number) => string | number | undefined> = {
  YYYY: (clock) => pad(PARTS.year(clock), 4),
  YY: (clock) => pad(PARTS.year(clock) % 100),
  MMMM: (clock) => MONTHS[clock.getUTCMonth()],
  MMM: (clock) => MONTHS[clock.getUTCMonth()]?.slice(0, 3),
  MM: (clock) => pad(PARTS.month(clock)),
  M: PARTS.month,
  DD: (clock) => pad(PARTS.day(clock)),
  D: PARTS.day,
  dddd: (clock) => WEEKDAYS[clock.getUTCDay()],
  ddd: (clock) => WEEKDAYS[clock.getUTCDay()]?.slice(0, 3),
  HH: (clock) => pad(PARTS.hour(clock)),
  H: PARTS.hour,
  hh: (clock) => pad(PARTS.hour(clock) % 12 || 12),
  h: (clock) => PARTS.hour(clock) % 12 || 12,
  A: (clock) => (PARTS.hour(clock) < 12 ? "AM" : "PM"),
  mm: (clock) => pad(PARTS.minute(clock)),
  ss: (clock) => pad(PARTS.second(clock)),
  SSS: (clock) => pad(clock.getUTCMilliseconds(), 3),
  Z: (_clock, offset) => (offset < 0 ? "-" : "+") + new Date(Math.abs(offset)).toISOString().slice(11, 16),
};

const TOKEN = new RegExp(`\\[([^[\\]]*)]|${Object.keys(TOKENS).join("|")}`, "g");

function format(instant: number, layout: string, zone: string): string {
  spend(10 * layout.length);
  const offset = offsetAt(instant, zone);
  const clock = new Date(instant + offset);
  return layout.replace(
    TOKEN,
    (token, literal?: string) => literal ?? String(TOKENS[token]?.(clock, offset)),
  );
}

/** A date is ISO text in UTC, so it is plain JSON and `<` orders it. */
export const DATE_FUNCTIONS = [
  defineFunction({
    signature: "now()",
    summary: "The run's time.",
    example: "now()",
    takes: [],
    returns: TEXT,
    run: (_args, scope) => toIso(scope.now),
  }),
  defineFunction({
    signature: "date(value, zone?)",
    summary: "An ISO text, or seconds since 1970, as a date in UTC.",
    example: "date('2030-07-01 09:00', 'Europe/Berlin')",
    takes: [date, zone],
    returns: TEXT,
    run: ([value, zone = "UTC"]) => toIso(instantOf(value, zone)),
  }),
  defineFunction({
    signature: "formatDate(date, layout, zone?)",
    summary: "The date as a zone's clocks show it.",
    example: "formatDate('2030-07-01T07:00:00Z', 'D MMM YYYY, HH:mm', 'Asia/Tokyo')",
    takes: [date, text, zone],
    returns: TEXT,
    run: ([value, layout, zone = "UTC"]) => format(instantOf(value, zone), layout, zone),
  }),
  defineFunction({
    signature: "datePart(date, part, zone?)",
    summary: "The 'year', 'month', 'day', 'weekday' (Monday is 1), 'hour', 'minute' or 'second'.",
    example: "datePart('2030-07-01T07:00:00Z', 'hour', 'America/New_York')",
    takes: [date, vetted((part) => pick(PARTS, part)), zone],
    returns: NUMBER,
    run: ([value, part, zone = "UTC"]) => pick(PARTS, part)(clockAt(instantOf(value, zone), zone)),
  }),
  defineFunction({
    signature: "addTime(date, amount, unit, zone?)",
    summary: "The date some 'seconds', 'minutes', 'hours', 'days', 'weeks', 'months' or 'years' later.",
    example: "addTime('2030-01-31', 1, 'month')",
    takes: [date, number, vetted((unit) => pick(MOVERS, unit)), zone],
    returns: TEXT,
    run: ([value, amount, unit, zone = "UTC"]) =>
      toIso(pick(MOVERS, unit)(instantOf(value, zone), Number(amount), zone)),
  }),
  defineFunction({
    signature: "timeBetween(from, to, unit)",
    summary: "How many 'seconds', 'minutes', 'hours', 'days' or 'weeks' pass from one date to another.",
    example: "timeBetween('2030-01-01', '2030-01-02T12:00:00Z', 'days')",
    takes: [date, date, vetted((unit) => pick(DURATIONS, unit))],
    returns: NUMBER,
    run: ([from, to, unit]) => (instantOf(to, "UTC") - instantOf(from, "UTC")) / pick(DURATIONS, unit),
  }),
  defineFunction({
    signature: "unixTime(date)",
    summary: "The date in whole seconds since 1970.",
    example: "unixTime('2030-01-01')",
    takes: [date],
    returns: NUMBER,
    run: ([value]) => Math.floor(instantOf(value, "UTC") / 1000),
  }),
];
