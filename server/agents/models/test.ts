import { z } from "zod";
import { defineUseCase } from "@/server/access/use-case";
import { textOf, type Question } from "@/server/nodes/agent/messages";
import { refuseField } from "@/server/secrets/credential-input";
import { askConnection } from "./ask";
import { reachProvider, readTried, triedSchema } from "./try-out";

const question: Question = {
  model: "",
  system: "This is a test of the connection.",
  messages: [{ role: "user", text: "Answer with the one word OK." }],
  tools: [],
  maxTokens: 64,
};

export const testModel = defineUseCase({
  summary: "Asks a model, saved or not, one short question. A failure is a 422 that says what to do.",
  needs: "build",
  input: triedSchema,
  output: z.object({ answer: z.string(), ms: z.number() }),
  async run(actor, input) {
    const { model, ...tried } = await readTried(actor, input);
    if (!model) throw refuseField("model", "It is required.", "Choose one, or type its name.");
    const began = performance.now();
    const { parts } = await reachProvider(60, (reach) => askConnection({ ...tried, model }, reach, question));
    return { answer: textOf(parts).slice(0, 200), ms: Math.round(performance.now() - began) };
  },
});
