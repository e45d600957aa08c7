import { execFileSync } from "node:child_process";
import { rootFolder } from "@/server/root";

/** No test ever runs against a stale build. */
export default function setup(): void {
  execFileSync(process.execPath, ["scripts/portico.mjs", "build"], { cwd: rootFolder, stdio: "inherit" });
}
