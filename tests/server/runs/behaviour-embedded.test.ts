import { settings } from "@/server/foundations/settings";
import { behaviourSuite } from "@/tests/behaviour/suite";
import { useBackend } from "@/tests/support/backend";

const backend = useBackend();

behaviourSuite(() => ({ ...backend, databaseUrl: settings().databaseUrl! }));
