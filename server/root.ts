import { join } from "node:path";

/** The folder that Portico is installed in: one up from server/, and from the bundles in dist/. Not for Next's code. */
export const rootFolder = join(import.meta.dirname, "..");
