import { useState } from "react";
import { useForm } from "./context";
import { isWithin } from "./paths";

/** Whether a section is open. It opens by itself when the field to focus, or a new problem, is among its paths. */
export function useOpened(paths: string[], initially = false): [boolean, (open: boolean) => void] {
  const { focusField, problems, texts } = useForm();
  const holds = (path: string | undefined) => paths.some((own) => isWithin(path, own));
  const focused = holds(focusField) ? focusField : undefined;
  const troubled = problems.some(({ field }) => holds(field)) || Object.keys(texts).some(holds);

  const [state, setState] = useState({ open: initially || troubled || Boolean(focused), focused, troubled });
  if (state.focused !== focused || state.troubled !== troubled) {
    setState({ open: state.open || troubled || Boolean(focused), focused, troubled });
  }
  return [state.open, (open) => setState({ ...state, open })];
}
