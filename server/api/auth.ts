import { Auth } from "@auth/core";
import { authConfiguration } from "@/server/accounts/auth";
import { settings } from "@/server/foundations/settings";
import { withBody } from "./body";
import { errorResponse } from "./failure";

/**
 * Auth.js's endpoints, at the public address. next-auth's own handler goes through NextRequest, which turns
 * 127.0.0.1 into localhost: a provider would then be told two different callback URLs.
 */
export const handleAuth = withBody(async (request, body) => {
  try {
    const { pathname, search } = new URL(request.url);
    const { method, headers } = request;
    const form = method === "POST" ? await body.text() : undefined;
    const atPublicAddress = new Request(new URL(pathname + search, settings().url), {
      method,
      headers,
      body: form,
    });
    return await Auth(atPublicAddress, authConfiguration(atPublicAddress));
  } catch (error) {
    return errorResponse(error, "Auth.js");
  }
});
