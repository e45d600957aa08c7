import { config } from "zod/v4/core";

// Next runs this file before any page's code. Zod would otherwise try eval, which the content security policy forbids.
config({ jitless: true });
