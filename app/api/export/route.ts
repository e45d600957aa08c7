import { parseInput } from "@/server/access/parse-input";
import { idSchema } from "@/server/access/schemas";
import { downloadResponse } from "@/server/api/download";
import { errorResponse } from "@/server/api/failure";
import { refuseOtherSites, requireActor } from "@/server/api/session";
import { exportCabinet } from "@/server/cabinets/export";

/** For the browser's own download, which can't carry an API key. */
export async function GET(request: Request): Promise<Response> {
  try {
    refuseOtherSites(request.headers);
    const cabinet = parseInput(idSchema, new URL(request.url).searchParams.get("cabinet"));
    return downloadResponse(await exportCabinet(await requireActor(request.headers, cabinet), {}));
  } catch (error) {
    return errorResponse(error, "GET /api/export");
  }
}
