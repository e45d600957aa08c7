import { serveJson } from "./serve-json";

serveJson((body) => ({ n: JSON.parse(body).n + 1 }));
