import { useEffect, useState } from "react";
import { type FieldScope, useForm } from "../form/context";

/** A stable function that gives the field's scope as it is when called, for extensions that outlive a render. */
export function useScopeReader(path: string): () => FieldScope {
  const scope = useForm().scopeAt(path);
  const [latest] = useState(() => {
    let current = scope;
    return { read: () => current, write: (next: FieldScope) => void (current = next) };
  });
  useEffect(() => latest.write(scope), [latest, scope]);
  return latest.read;
}
