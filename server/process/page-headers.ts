import { randomBytes } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { usesHttps } from "@/server/accounts/session-cookie";
import { settings } from "@/server/foundations/settings";

/** The public chat is the one part that other sites may embed. */
const EMBEDDABLE = "/chat/";

const everywhere = {
  "x-content-type-options": "nosniff",
  // Invitations and password resets have their token in the path.
  "referrer-policy": "same-origin",
  "permissions-policy": "camera=(), geolocation=(), microphone=(), payment=(), usb=()",
};

const againstOtherSites = {
  "x-frame-options": "DENY",
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-resource-policy": "same-origin",
};

/** A sign-in form that is sent before the page's scripts have loaded is redirected to its provider. */
function signInOrigins(): string[] {
  const { github, google } = settings();
  return [
    ...(github.clientId ? [new URL(github.url ?? "https://github.com").origin] : []),
    ...(google.clientId ? ["https://accounts.google.com"] : []),
  ];
}

function policy(nonce: string, isEmbeddable: boolean): string {
  // React rebuilds the server's stack traces with eval while developing.
  const development = process.env.NODE_ENV === "development" ? ["'unsafe-eval'"] : [];
  const directives = [
    ["default-src", "'self'"],
    ["script-src", `'nonce-${nonce}'`, "'strict-dynamic'", ...development],
    // Mantine, CodeMirror and the canvas all set styles from script.
    ["style-src", "'self'", "'unsafe-inline'"],
    ["img-src", "'self'", "data:"],
    ["object-src", "'none'"],
    ["base-uri", "'none'"],
    ["form-action", "'self'", ...signInOrigins()],
    ...(isEmbeddable ? [] : [["frame-ancestors", "'none'"]]),
  ];
  return directives.map((directive) => directive.join(" ")).join("; ");
}

/** Set in front of Next, since its own way, a `proxy.ts`, costs every route a third of its speed. */
export function setPageHeaders(request: IncomingMessage, response: ServerResponse): void {
  const isEmbeddable = request.url?.startsWith(EMBEDDABLE) ?? false;
  const nonce = randomBytes(16).toString("base64");
  const headers = {
    ...everywhere,
    ...(!isEmbeddable && againstOtherSites),
    ...(usesHttps() && { "strict-transport-security": "max-age=31536000" }),
    "content-security-policy": policy(nonce, isEmbeddable),
  };
  for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);

  // Next takes the nonce for its own scripts from the request's policy, and the layout takes it from ours.
  request.headers["content-security-policy"] = headers["content-security-policy"];
  request.headers["portico-nonce"] = nonce;
}
