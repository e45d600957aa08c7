import { fetchRequestHandler } from "@trpc/server/adapters/fetch";
import { actorIn, defaultActor } from "@/server/access/enter";
import { personOfCookie } from "@/server/accounts/sessions";
import { Refusal } from "@/server/refusal";
import { MAX_BODY_BYTES, readBody } from "../body";
import type { Context } from "./procedures";
import { listProcedures } from "./list-procedures";
import { appRouter } from "./router";

const ENDPOINT = "/api/trpc";

/** The transformer sends JSON as a JSON string, and that can double its size. */
const ENVELOPE_FACTOR = 2;

const procedures = listProcedures();

export async function handleTrpc(request: Request): Promise<Response> {
  let body: string | undefined;
  let refusal: unknown;
  try {
    refuseOtherSites(request.headers);
    const useCase = procedures.get(new URL(request.url).pathname.slice(ENDPOINT.length + 1));
    body = await readBody(request, ENVELOPE_FACTOR * (useCase?.maxBodyBytes ?? MAX_BODY_BYTES));
  } catch (error) {
    refusal = error;
  }

  return fetchRequestHandler({
    endpoint: ENDPOINT,
    router: appRouter,
    req: new Request(request.url, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: body || "null",
    }),
    allowMethodOverride: true,
    allowBatching: false,
    // Thrown from here, a refusal reaches the client in tRPC's own shape.
    createContext: () => (refusal ? Promise.reject(refusal) : contextOf(request.headers)),
  });
}

/** Another origin can't send JSON without a CORS preflight, and we allow none. */
function refuseOtherSites(headers: Headers): void {
  const isJson = /^application\/json\s*(;|$)/i.test(headers.get("content-type") ?? "");
  if (!isJson || (headers.get("sec-fetch-site") ?? "same-origin") !== "same-origin") {
    throw new Refusal(
      "forbidden",
      "Only Portico's own pages can call this. Use the REST API, under /api/v1.",
    );
  }
}

function contextOf(headers: Headers): Context {
  async function person() {
    const signedIn = await personOfCookie(headers);
    if (!signedIn) throw new Refusal("unauthenticated", "You are signed out. Sign in again to go on.");
    return signedIn;
  }

  /** A page names the cabinet that it shows, so a switch in another tab can't redirect its changes. */
  async function actor() {
    const named = headers.get("portico-cabinet");
    const found = named ? await actorIn(await person(), named) : await defaultActor(await person());
    if (!found) {
      throw new Refusal("not_found", "You don't have access to this cabinet. Reload the page.", {
        code: "no_cabinet",
      });
    }
    return found;
  }

  return { person, actor };
}
