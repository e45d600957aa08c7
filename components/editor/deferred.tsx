import { Center, Loader } from "@mantine/core";
import { type ComponentType, createElement, lazy, Suspense, useState } from "react";

const preloads: (() => void)[] = [];

/** Fetches every deferred part, so that it opens without a wait. Call it once the canvas is drawn. */
export function preloadDeferred(): void {
  for (const preload of preloads) preload();
}

/** A part that the first view doesn't need. Unlike `lazy`, it shows no fallback once it has been preloaded. */
export function deferred<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
): ComponentType<Props> {
  const parts: { best: ComponentType<Props> } = { best: lazy(async () => ({ default: await load() })) };
  // If a preload fails, the lazy part tries again when it is opened.
  preloads.push(
    () =>
      void load().then(
        (loaded) => (parts.best = loaded),
        () => {},
      ),
  );

  return function Deferred(props: Props) {
    // It stays the same while it is open, or its state would be lost.
    const [part] = useState(() => parts.best);
    const waiting = (
      <Center h="100%">
        <Loader size="sm" aria-label="Loading" />
      </Center>
    );
    return <Suspense fallback={waiting}>{createElement(part, props)}</Suspense>;
  };
}
