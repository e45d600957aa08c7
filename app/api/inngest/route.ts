import { errorResponse } from "@/server/api/failure";
import { Refusal } from "@/server/foundations/refusal";
import { host } from "@/server/runtime/host";

function handle(request: Request): Promise<Response> | Response {
  const unused = () =>
    new Refusal("not_found", "This server uses the embedded engine. Set PORTICO_ENGINE=inngest.");
  return host().engine.serve?.(request) ?? errorResponse(unused(), "inngest");
}

export { handle as GET, handle as POST, handle as PUT };
