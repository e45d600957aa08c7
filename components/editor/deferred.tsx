import { Box, Center, Loader } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { type ComponentType, createElement } from "react";
import { ErrorNotice } from "@/components/ui/error-notice";

const RETRY_MS = 2000;
const preloads: (() => void)[] = [];

/** Fetches every deferred part, so that it opens without a wait. Call it once the canvas is drawn. */
export function preloadDeferred(): void {
  for (const preload of preloads) preload();
}

/** A hook for code that the first view doesn't need. A fetch that failed is tried again until it succeeds. */
export function deferredCode<Code>(load: () => Promise<Code>) {
  let loaded: { code: Code } | undefined;
  const fetchCode = async () => (loaded = { code: await load() });
  // A preload that failed is tried again when the code is used.
  const index = preloads.push(() => void fetchCode().catch(() => {}));

  return function useCode() {
    const { data, errorUpdateCount } = useQuery({
      queryKey: ["deferred code", index],
      queryFn: fetchCode,
      initialData: () => loaded,
      staleTime: Infinity,
      networkMode: "always",
      retry: false,
      refetchInterval: ({ state }) => state.status === "error" && RETRY_MS,
    });
    return { code: data?.code, hasFailed: errorUpdateCount > 0 };
  };
}

/** A part that the first view doesn't need. If it can't be fetched, the rest of the editor goes on working. */
export function deferred<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
): ComponentType<Props> {
  const useCode = deferredCode(load);
  return function Deferred(props: Props) {
    const { code, hasFailed } = useCode();
    if (code) return createElement(code, props);
    if (hasFailed) {
      return (
        <Box p="md">
          <ErrorNotice error="This part of the editor couldn't be fetched. It opens when the connection is back; if it doesn't, reload the page." />
        </Box>
      );
    }
    return (
      <Center h="100%">
        <Loader size="sm" aria-label="Loading" />
      </Center>
    );
  };
}
