import { fetchRequestHandler } from "@trpc/server/adapters/fetch";
import { Refusal } from "@/server/foundations/refusal";
import { MAX_BODY_BYTES, withBody } from "../body";
import { refuseOtherSites, requireActor, requirePerson } from "../session";
import { listProcedures } from "./list-procedures";
import type { Context } from "./procedures";
import { appRouter } from "./router";

const ENDPOINT = "/api/trpc";

/** The transformer sends JSON as a JSON string, and that can double its size. */
const ENVELOPE_FACTOR = 2;

const procedures = listProcedures();

export const handleTrpc = withBody(async (request, body) => {
  let sent: string | undefined;
  let refusal: unknown;
  try {
    refuseOtherSites(request.headers);
    requireJson(request.headers);
    const useCase = procedures.get(new URL(request.url).pathname.slice(ENDPOINT.length + 1));
    // The extra room of an upload isn't for strangers.
    if (useCase?.maxBodyBytes) await requirePerson(request.headers);
    sent = await body.text(ENVELOPE_FACTOR * (useCase?.maxBodyBytes ?? MAX_BODY_BYTES));
  } catch (error) {
    refusal = error;
  }

  return fetchRequestHandler({
    endpoint: ENDPOINT,
    router: appRouter,
    req: new Request(request.url, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: sent || "null",
    }),
    allowMethodOverride: true,
    allowBatching: false,
    // Thrown from here, a refusal reaches the client in tRPC's own shape.
    createContext: () => (refusal ? Promise.reject(refusal) : contextOf(request.headers)),
  });
});

/** Another origin can't send JSON without a CORS preflight, and we allow none. */
function requireJson(headers: Headers): void {
  if (!/^application\/json\s*(;|$)/i.test(headers.get("content-type") ?? "")) {
    throw new Refusal("forbidden", "Send the call as application/json.");
  }
}

function contextOf(headers: Headers): Context {
  return {
    person: () => requirePerson(headers),
    actor: () => requireActor(headers, headers.get("portico-cabinet")),
  };
}
