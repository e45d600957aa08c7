import { EntranceHeading } from "@/components/accounts/entrance-heading";
import { LinkButton } from "@/components/ui/link-button";
import { Refusal } from "@/server/foundations/refusal";

/** What opening a one-time link gave, or the refusal that says why it can't be used. */
export function orRefusal<Result>(opening: Promise<Result>): Promise<Result | Refusal> {
  return opening.catch((error: unknown) => (error instanceof Refusal ? error : Promise.reject(error)));
}

export function DeadLink({
  refusal,
  href = "/",
  action = "Go to Portico",
}: {
  refusal: Refusal;
  href?: string;
  action?: string;
}) {
  return (
    <>
      <EntranceHeading title="This link doesn't work">{refusal.message}</EntranceHeading>
      <LinkButton href={href} size="md" variant="default">
        {action}
      </LinkButton>
    </>
  );
}
