import { z } from "zod";

/** Any text may be asked for: what isn't an id is just not found. */
export const idSchema = z
  .string()
  .max(200)
  .regex(/^[^\0]+$/, "Give an id.");

/** One line that a person typed, such as a name. */
export function lineSchema(max = 200) {
  return z
    .string()
    .trim()
    .min(1, "It can't be empty.")
    .max(max)
    .regex(/^[^\0]*$/, "Remove the NUL character.");
}

/** A time in an output: the use case gives a Date, and the caller gets ISO text. */
export const timeSchema = z
  .date()
  .transform((date) => date.toISOString())
  .pipe(z.iso.datetime());
