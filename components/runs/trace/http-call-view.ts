import { isObject } from "@/server/expressions/value";
import type { CallView } from "./call-views";

export const httpCallView: CallView = {
  titleOf({ request = null }) {
    return isObject(request) && typeof request.url === "string"
      ? `${request.method} ${request.url}`
      : undefined;
  },
};
