import { Center, Loader } from "@mantine/core";
import { type ComponentType, createElement, Suspense, use } from "react";

const preloads: (() => void)[] = [];

/** Fetches every deferred part, so that it opens without a wait. Call it once the canvas is drawn. */
export function preloadDeferred(): void {
  for (const preload of preloads) preload();
}

/** A part that the first view doesn't need. Unlike `lazy`, it shows no fallback once it has been preloaded. */
export function deferred<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
): ComponentType<Props> {
  const part: { loading?: Promise<ComponentType<Props>>; loaded?: ComponentType<Props> } = {};
  const start = () => (part.loading ??= load().then((component) => (part.loaded = component)));
  // A preload that failed is tried again when the part is opened.
  preloads.push(() => void start().catch(() => (part.loading = undefined)));

  function Content(props: Props) {
    return createElement(part.loaded ?? use(start()), props);
  }

  return function Deferred(props: Props) {
    const waiting = (
      <Center h="100%">
        <Loader size="sm" aria-label="Loading" />
      </Center>
    );
    return (
      <Suspense fallback={waiting}>
        <Content {...props} />
      </Suspense>
    );
  };
}
