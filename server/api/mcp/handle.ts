import { createMcpHandler, originValidationResponse } from "@modelcontextprotocol/server";
import { actorOfBearer } from "@/server/access/bearer";
import { settings } from "@/server/foundations/settings";
import { parseJsonBody, withBody } from "../body";
import { errorResponse } from "../failure";
import { mcpServerFor } from "./server";

/** The SDK's diagnostics can quote what a client sent, which has no place in a log. */
const logger = {};

export const handleMcp = withBody(async (request, body) => {
  const foreign = originValidationResponse(request, [new URL(settings().url).hostname]);
  if (foreign) return foreign;

  try {
    const actor = await actorOfBearer(request.headers);
    // Parsed here, since the SDK's parser would round a 64-bit integer.
    const parsedBody = request.method === "POST" ? parseJsonBody(await body.text()) : undefined;
    const handler = createMcpHandler(() => mcpServerFor(actor), { logger, maxSubscriptions: 0 });
    return await handler.fetch(request, { parsedBody });
  } catch (error) {
    return errorResponse(error, "MCP");
  }
});
