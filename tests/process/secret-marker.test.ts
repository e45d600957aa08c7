import { expect, onTestFinished, test } from "vitest";
import { tools } from "@/server/proposals/tools/registry";
import { createDatabase } from "../support/database";
import { queryAt } from "../support/database-url";
import { postTool } from "../support/mcp-client";
import { startPortico } from "../support/portico";
import { call, type Reply } from "../support/rest";
import { signInAt } from "../support/session";
import { startMessenger } from "../support/stand-ins/messenger";
import { startModel, type Script } from "../support/stand-ins/model";
import { startRemote, type RemoteHandler } from "../support/stand-ins/remote";
import { startTelegram } from "../support/stand-ins/telegram";
import { dumpDatabase, readApi, readPages, type Sight } from "./marker/look";
import { holdsMarker, MARKER } from "./marker/marker";
import { steps, type Scene } from "./marker/steps";

const echoAll: RemoteHandler = ({ path, headers }) => ({
  status: path.startsWith("/fail") ? 500 : 200,
  headers: { "x-echo": headers.authorization ?? path },
  body: {
    path,
    headers,
    [MARKER]: "as a name",
    spellings: [MARKER, JSON.stringify(MARKER), encodeURIComponent(MARKER), btoa(MARKER), btoa(`a${MARKER}`)],
  },
});

const tellAll: Script = ({ tools: offered, results }) =>
  results.length < offered.length
    ? { calls: offered.map(({ name }) => ({ name, input: {} })) }
    : [...results, MARKER].join(" ");

test("a secret that went in is in no response, page, export, log or database dump", async () => {
  const [telegram, messenger] = await Promise.all([startTelegram(), startMessenger()]);
  onTestFinished(async () => void (await Promise.all([telegram.close(), messenger.close()])));
  const portico = await startPortico({
    ...(await createDatabase()),
    PORTICO_LOG_LEVEL: "debug",
    PORTICO_TELEGRAM_URL: telegram.url,
    PORTICO_MESSENGER_URL: messenger.url,
  });
  const echo = await startRemote(echoAll);
  const model = await startModel(tellAll, { apiKey: MARKER });
  onTestFinished(() => model.close());
  onTestFinished(async () => void (await Promise.all([portico.stop(), echo.close()])));
  const cabinet = await portico.createCabinet();
  const { cookie } = await signInAt(portico.url, cabinet);

  const sights: Sight[] = [];
  function keep(where: string, reply: Reply): Reply {
    sights.push({ where, text: JSON.stringify([...reply.headers]) + reply.text });
    return reply;
  }
  const scene: Scene = {
    echo,
    model,
    telegram,
    messenger,
    keep,
    pipelines: [],
    trpc: async (procedure, input) =>
      keep(procedure, await call("POST", `${portico.url}/api/trpc/${procedure}`, input, { cookie })),
    async tool(name, input) {
      const reply = await postTool(portico.url, name, input, { authorization: `Bearer ${cabinet.apiKey}` });
      keep(`MCP ${name}`, reply);
      return reply.answer;
    },
    async rest(method, path, body, status = 200) {
      const reply = keep(`${method} ${path}`, await cabinet.api.request(method, path, body));
      expect(reply.status, `${method} ${path}: ${reply.text}`).toBe(status);
      return reply.body;
    },
  };

  for (const step of Object.values(steps)) await step(scene);
  const unfinished = () =>
    queryAt(portico.databaseUrl, "select id from runs where status in ('queued', 'running')");
  await expect.poll(unfinished).toEqual([]);

  sights.push(
    ...(await readApi(cabinet)),
    ...(await readPages(portico, cabinet, cookie)),
    await dumpDatabase(portico),
  );
  sights.push({ where: "log", text: portico.process.output() });
  expect(sights.filter(({ text }) => holdsMarker(text)).map(({ where }) => where)).toEqual([]);

  // The search did look at real pages, exports, echoes and rows.
  const seen = (where: RegExp) =>
    sights
      .filter((sight) => where.test(sight.where))
      .map((sight) => sight.text)
      .join();
  expect(seen(/^page \/pipelines$/)).toContain("Failing call");
  expect(seen(/\/export$/)).toContain("Failing call");
  expect(seen(/^bearer credential$/)).toContain("as a name");
  expect(seen(/^agent tools.token$/)).toContain("as a name");
  expect(tools.filter(({ name }) => !seen(new RegExp(`^MCP ${name}$`)))).toEqual([]);
  expect(seen(/^MCP get_run$/)).toContain("as a name");
  expect(seen(/^GET \/proposals\/\w/)).toContain('{"saved":true}');
  expect(seen(/^pg_dump$/)).toContain("as a name");
}, 300_000);

test("the search finds the marker in each spelling, and in part", () => {
  const spellings = [
    encodeURIComponent(MARKER),
    JSON.stringify(MARKER),
    Buffer.from(MARKER).toString("hex"),
    MARKER.slice(0, 24),
  ];
  const inBase64 = ["", "a", "user:"].map((lead) => btoa(lead + MARKER));
  expect([...spellings, ...inBase64].filter((text) => !holdsMarker(text))).toEqual([]);
});
