import { settings } from "@/server/settings";
import { behaviourSuite } from "../behaviour/suite";
import { useBackend } from "../support/backend";

const backend = useBackend();

behaviourSuite(() => ({ ...backend, databaseUrl: settings().databaseUrl! }));
