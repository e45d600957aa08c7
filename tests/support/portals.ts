import type { ValueObject } from "@/server/expressions/value";
import { documentOf, draw, type Drawn, drawStart, type Under } from "./documents";
import type { Json, RestClient } from "./rest";
import { drawReceiver, drawRespond, runsOf } from "./runs";

export const PORT = "расчёт-цены";

export function drawPortal(action: string, config: ValueObject = {}, under: Under = {}, id = action): Drawn {
  return draw(id, "portal", { port: PORT, action, ...config }, under);
}

/** Asks with the body's `text`, and responds with the answer, or with `exchange.error`. */
export function drawAsk(config: ValueObject = {}): Drawn {
  return drawPortal(
    "ask",
    { text: "{{ input.body.text }}", output: "exchange.answer", ...config },
    { next: drawRespond("{{ exchange.answer }}"), error: drawRespond("{{ exchange.error }}", "failure") },
  );
}

export function drawSend(config: ValueObject = {}): Drawn {
  return drawPortal("send", { text: "{{ input.body.text }}", ...config });
}

export function drawReply(text: string, config: ValueObject = {}): Drawn {
  return drawPortal("reply", { text, ...config });
}

/** Responds with the texts that it picked up. */
export function drawReceive(config: ValueObject = {}, each: Drawn | Drawn[] = []): Drawn {
  const next = drawRespond("{{ exchange.texts }}", "texts");
  return drawPortal("receive", { output: "exchange.texts", ...config }, { each, next });
}

/** Takes the first of these whose name the body gives as `do`. */
export function drawChoice(choices: Record<string, Drawn>): Drawn {
  const routes = Object.keys(choices).map((name) => ({ name, when: `input.body.do == '${name}'` }));
  return draw("choose", "router", { routes }, choices);
}

/** A canvas that a message at its port wakes. */
export function helperDocument(next: Drawn | Drawn[], config: ValueObject = {}) {
  return documentOf(drawReceiver("portal", { port: PORT, ...config }, next));
}

/** A webhook whose conversation is the body's `customer`, if it has one. */
const BY_CUSTOMER = { conversation: "has(input.body.customer) ? input.body.customer : ''" };

export function botDocument(next: Drawn | Drawn[], webhook: ValueObject = {}) {
  return documentOf(drawStart(next, { ...BY_CUSTOMER, ...webhook }));
}

interface Canvas {
  id: string;
}

/** Canvases, mirrors, routes and messages, over REST and webhooks alone. */
export function portalsOf(api: RestClient) {
  const runs = runsOf(api);

  async function mirrors({ id }: Canvas): Promise<Json[]> {
    return (await api.get("/mirrors")).items.filter((mirror: Json) => mirror.pipeline === id);
  }

  async function mirror(canvas: Canvas, port = PORT): Promise<Json> {
    const found = (await mirrors(canvas)).find((each) => each.port === port);
    if (!found) throw new Error(`The pipeline has no mirror "${port}".`);
    return found;
  }

  const save = ({ id }: Canvas, document: object) => api.saveDraft(id, document);

  return {
    ...runs,
    mirrors,
    mirror,
    save,
    async bot(next: Drawn | Drawn[]) {
      const bot = await runs.publish(next, BY_CUSTOMER);
      /** Runs it to its end, and gives what it responded with. */
      const call = async (body: object = {}) =>
        (await runs.reaches(await bot.start(body), "succeeded")).output;
      return { ...bot, call };
    },
    helper: (next: Drawn | Drawn[], config: ValueObject = {}, name = "Calculator") =>
      api.publish(helperDocument(next, config), name),
    async connect(from: Canvas, to: Canvas, fromPort = PORT, toPort = fromPort): Promise<string> {
      const pair = { from: (await mirror(from, fromPort)).id, to: (await mirror(to, toPort)).id };
      return (await api.post("/routes", pair)).id;
    },
    async republish(canvas: Canvas, document: object): Promise<Json> {
      await save(canvas, document);
      return api.post(`/pipelines/${canvas.id}/publish`, { message: "Changed" });
    },
    /** What came to a canvas's port, oldest first. */
    async messages(canvas: Canvas, port = PORT): Promise<Json[]> {
      const { id } = await mirror(canvas, port);
      return (await api.get(`/mirrors/${id}/messages?limit=500`)).items.toReversed();
    },
  };
}

export type Portals = ReturnType<typeof portalsOf>;
