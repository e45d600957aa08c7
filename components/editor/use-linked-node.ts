import { useSearchParams } from "next/navigation";
import { useEffect } from "react";
import type { Session } from "./session";

/** Opens the node that the address names, as a failed run's link does, if the draft still has it. */
export function useLinkedNode({ store, canvas }: Session): void {
  const linked = useSearchParams().get("node");
  useEffect(() => {
    const { document, select } = store.getState();
    const node = document.nodes.find(({ id }) => id === linked);
    if (!node) return;
    select([node.id]);
    canvas.current?.goTo(node.id);
  }, [linked, store, canvas]);
}
