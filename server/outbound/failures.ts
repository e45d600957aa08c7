import { StepFailure } from "@/server/nodes/failure";

export const MAX_RESPONSE_BYTES = 10 * 1024 * 1024;

/** Messages name a host and never a path or a query, which may be secret. */
export function privateAddress(host: string): StepFailure {
  return new StepFailure(
    "private_address",
    `${host} is a private address, and calls go only to public ones. The operator can allow it by adding ${host} to PORTICO_ALLOW_HOSTS.`,
  );
}

export function responseTooLarge(url: URL): StepFailure {
  return new StepFailure(
    "response_too_large",
    `${url.host} answered with more than 10 MB, the limit for a response. Ask for less, such as a page at a time.`,
  );
}

const reasons: Record<string, string> = {
  ENOTFOUND: "no such host is known. Check the URL",
  EAI_AGAIN: "its name couldn't be looked up",
  ECONNREFUSED: "it refused the connection. Check the port, and that the service is up",
  ECONNRESET: "it closed the connection before it had answered",
  UND_ERR_SOCKET: "it closed the connection before it had answered",
  UND_ERR_CONNECT_TIMEOUT: "it didn't accept a connection within 10 seconds",
};

/** Why a call got no answer. */
export function callFailure(error: unknown, url: URL): StepFailure {
  if (error instanceof StepFailure) return error;
  // `fetch` wraps every cause in a TypeError that says nothing.
  if (error instanceof TypeError && error.cause) return callFailure(error.cause, url);

  const code = error instanceof Error && "code" in error ? String(error.code) : "";
  const detail = (error instanceof Error && error.message) || code;
  if (code === "UND_ERR_INVALID_ARG") {
    return new StepFailure(
      "bad_request",
      `The call to ${url.host} can't be sent: ${detail}. Check its headers.`,
    );
  }
  if (/CERT|SIGNATURE|^ERR_SSL_/.test(code)) {
    return new StepFailure(
      "tls",
      `No secure connection to ${url.host} could be made (${code}). Check its certificate, and that it serves HTTPS on this port.`,
    );
  }
  return new StepFailure("network", `The call to ${url.host} failed: ${reasons[code] ?? detail}.`, {
    retryable: true,
  });
}
