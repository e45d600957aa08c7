import type { CallViewProps } from "./call-views";
import { Labelled } from "./labelled";

export function PlainCall({ call }: CallViewProps) {
  const isMadeUp = call.source === "placeholder";
  return (
    <>
      <Labelled label={call.source ? "Would have sent" : "Request"} value={call.request ?? undefined} />
      {!isMadeUp && <Labelled label={call.source ? "Recorded result" : "Result"} value={call.result} />}
    </>
  );
}
