import { useLocalStorage, useWindowEvent } from "@mantine/hooks";
import { useEffect, useState } from "react";

export function randomId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(20));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Speaks to the embedding script. No key ever travels this way, since any site may be listening. */
export function tellSite(news: "ready" | "start-over" | "close"): void {
  window.parent.postMessage(`portico:${news}`, "*");
}

/**
 * The key to a visitor's conversation. A browser may deny storage to another site's frame, so in a bubble the
 * embedding script keeps the key, in the site's own storage.
 */
export function useKey(token: string, inBubble: boolean) {
  const [ownKey, setOwnKey, forgetOwnKey] = useLocalStorage<string | undefined>({
    key: `portico.chat.${token}`,
  });
  const [sitesKey, setSitesKey] = useState<string>();

  useWindowEvent("message", ({ source, data }) => {
    const isFromSite = inBubble && source === window.parent && source !== window;
    if (isFromSite && /^[\da-f]{40}$/.test(data?.porticoKey)) setSitesKey(data.porticoKey);
  });
  useEffect(() => {
    if (inBubble) tellSite("ready");
  }, [inBubble]);

  const key = sitesKey ?? ownKey;
  return {
    key,
    keyOrNew(): string {
      if (key) return key;
      const made = randomId();
      setOwnKey(made);
      return made;
    },
    forgetKey: () => (sitesKey ? tellSite("start-over") : forgetOwnKey()),
  };
}
