import { Cron } from "croner";
import type { FieldOf } from "./contract";
import type { Fault } from "./problem";

type Format = NonNullable<FieldOf<"text">["format"]> | "key";

/** What is wrong with a text of this format. The message goes on from "`field` is "text", ". */
export function formatFault(format: Format, text: string): Fault | undefined {
  return formats[format](text);
}

const formats: Record<Format, (text: string) => Fault | undefined> = {
  key(text) {
    if (/^exchange\.[A-Za-z_]\w{0,63}$/.test(text) && !RESERVED.test(text)) return undefined;
    const name = text.replace(/^(exchange|input)\./, "").replace(/\W+/g, "_");
    const example = /^[A-Za-z]\w{0,63}$/.test(name) && !RESERVED.test(`.${name}`) ? name : "total";
    return {
      message: "which can't name a key",
      fix: `Write "exchange." and then Latin letters, digits or underscores, such as exchange.${example}.`,
    };
  },

  name(text) {
    if (/^[^\p{Cc}\p{Cs}]{1,64}$/u.test(text) && text === text.trim()) return undefined;
    return {
      message: "which can't be a name",
      fix: "Use 1 to 64 characters on one line, with no space at either end.",
    };
  },

  header(text) {
    if (/^[\w!#$%&'*+.^`|~-]+$/.test(text)) return undefined;
    return {
      message: "which can't name a header",
      fix: "Use Latin letters, digits and hyphens, such as X-Api-Key.",
    };
  },

  url(text) {
    if (/^https?:\/\//i.test(text) && URL.canParse(text)) return undefined;
    return {
      message: "which isn't a web address",
      fix: "Write it in full, such as https://example.com/path.",
    };
  },

  timezone(text) {
    try {
      new Intl.DateTimeFormat("en", { timeZone: text });
      return undefined;
    } catch {
      return { message: "which isn't a time zone", fix: "Use an IANA name, such as Europe/Berlin or UTC." };
    }
  },

  cron(text) {
    const cause = cronCause(text);
    if (cause === undefined) return undefined;
    return {
      message: `which isn't a schedule: ${cause}`,
      fix: 'Give minute, hour, day, month and weekday, such as "0 9 * * 1-5" for 9:00 on weekdays.',
    };
  },
};

/** Words that an expression can't have after a dot, and the one name that an object can't hold. */
const RESERVED = /\.(true|false|null|in|__proto__)$/;

function cronCause(text: string): string | undefined {
  // Croner would take a text with a colon for a single date.
  if (text.includes(":")) return "a cron line has no colon";
  try {
    return new Cron(text).nextRun() ? undefined : "that date never comes";
  } catch (error) {
    const message = error instanceof Error ? error.message : String(error);
    return message.replace(/^Cron\w*: /, "").replace(/\.$/, "");
  }
}
