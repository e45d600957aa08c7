import { join } from "node:path";
import { singleton } from "@/server/foundations/singleton";

/**
 * The folder that Portico is installed in: one up from server/, and from the bundles in dist/. Next's copy
 * of this module can't tell, so it takes what the process found, and is imported only while serving.
 */
export const rootFolder = singleton("root", () => join(import.meta.dirname, ".."));
