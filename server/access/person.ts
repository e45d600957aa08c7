import type { z } from "zod";
import { Refusal } from "@/server/foundations/refusal";
import { checkedCall, type CheckedCall, type Work } from "./checked-call";

/** Someone who is signed in, whichever cabinet they are in. */
export interface Person {
  id: string;
  name: string;
  email: string;
  emailVerified: boolean;
  staff: boolean;
  sessionId: string;
  /** The cabinet that they last opened. They may have lost access to it since. */
  openCabinetId: string | null;
}

interface Terms {
  needs: "person" | "staff";
  maxBodyBytes?: never;
}

/** A use case about a person's own account, or of the staff console. No API key can call one. */
export type PersonalUseCase<
  Input extends z.ZodType = z.ZodType,
  Output extends z.ZodType = z.ZodType,
> = Terms & CheckedCall<Person, Input, Output>;

export function definePersonalUseCase<Input extends z.ZodType, Output extends z.ZodType>({
  needs,
  ...work
}: Terms & Work<Person, Input, Output>): PersonalUseCase<Input, Output> {
  function admit(person: Person): void {
    if (needs === "staff" && !person.staff) throw new Refusal("forbidden", "Only support staff can do this.");
  }
  return Object.assign(checkedCall(work, admit), { needs });
}
