import { keys } from "@/server/foundations/keys";
import { settings } from "@/server/foundations/settings";

export function usesHttps(): boolean {
  return settings().url.startsWith("https:");
}

/** Browsers share a host's cookies between ports, so each installation names its own, after its key. */
export function cookieName(purpose: string): string {
  return `${usesHttps() ? "__Secure-" : ""}portico.${keys().fingerprint.slice(0, 8)}.${purpose}`;
}
