import { hkdfSync } from "node:crypto";
import { singleton } from "./singleton";

export interface Keys {
  /** Protects sessions. */
  auth: string;
  /** 32 bytes, for AES-256-GCM. */
  secrets: Buffer;
  /** Identifies the installation's key, and reveals nothing of it. */
  fingerprint: string;
}

const state = singleton<{ keys?: Keys }>("keys", () => ({}));

/** One key is kept and backed up. Each purpose gets its own from it. */
export function deriveKeys(installationKey: string): Keys {
  const derive = (purpose: string) =>
    Buffer.from(hkdfSync("sha256", installationKey, "portico", purpose, 32));
  return {
    auth: derive("auth").toString("base64url"),
    secrets: derive("secrets"),
    fingerprint: derive("fingerprint").toString("hex"),
  };
}

export function setKeys(loaded: Keys): void {
  state.keys = loaded;
}

/** Call it while serving, not while a module loads: a build has no keys. */
export function keys(): Keys {
  if (!state.keys) throw new Error("The keys are not loaded.");
  return state.keys;
}
