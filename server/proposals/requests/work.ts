import { eq } from "drizzle-orm";
import { z } from "zod";
import { db } from "@/db/client";
import { loggable } from "@/db/errors";
import { proposals } from "@/db/schema/proposals";
import type { Actor } from "@/server/access/actor";
import { jsonSchemaOf } from "@/server/access/json-schema";
import { askModel } from "@/server/agents/models/ask";
import { reachProvider } from "@/server/agents/models/try-out";
import { parseJson } from "@/server/expressions/json";
import { isObject, type ValueObject } from "@/server/expressions/value";
import { log } from "@/server/foundations/log";
import { Refusal } from "@/server/foundations/refusal";
import type { Named } from "@/server/graph/references";
import {
  textOf,
  toolCallsOf,
  type Message,
  type ToolCall,
  type ToolResult,
} from "@/server/nodes/agent/messages";
import { proposeTool } from "../tools/changes";
import { readContracts } from "../tools/contracts";
import { refusalText } from "../tools/define";
import { GUIDE } from "../tools/guide";
import { getPipelineTool } from "../tools/pipelines";
import { tools } from "../tools/registry";
import { advanceRequest, TURN_SECONDS, type ChangeRequest, type RequestStep } from "./load";

export const MAX_TURNS = 12;
const MAX_CALLS_IN_A_TURN = 8;

const TASK = `A builder asks for a change to the draft of one pipeline. Make the smallest change that does what they ask, give new nodes short labels, and end with one call of propose_change. Write its title and description in the builder's language. If the request is unclear or can't be done, call no tool, and say why in a sentence or two.`;

const madeSchema = z.object({ proposal: z.string() });

type Ending = Partial<Pick<ChangeRequest, "status" | "proposalId" | "message">>;

/** Never rejects: however it ends, the request's row says so. */
export async function workOn(actor: Actor, request: ChangeRequest, model: Named): Promise<void> {
  const ending = await converse(actor, request, model).catch(endingOf);
  const message = ending.message?.replaceAll("\0", "").slice(0, 2000);
  await advanceRequest(db(), request.id, { ...ending, message }).catch(endingOf);
}

function endingOf(error: unknown): Ending {
  if (error instanceof Refusal) return { status: "failed", message: error.message };
  log.error(loggable(error), "a request for a change failed");
  return { status: "failed", message: "Something went wrong on our side. Ask again." };
}

async function converse(actor: Actor, request: ChangeRequest, model: Named): Promise<Ending> {
  const steps: RequestStep[] = [{ title: getPipelineTool.title }];
  const isStillWanted = () => advanceRequest(db(), request.id, { steps });
  const messages: Message[] = [{ role: "user", text: request.text }];
  const question = { model: model.id, system: await briefFor(actor, request), messages, tools: toolSpecs() };

  for (let turn = 0; turn < MAX_TURNS && (await isStillWanted()); turn++) {
    const { parts } = await reachProvider(TURN_SECONDS, (reach) =>
      askModel(actor.cabinetId, reach, question),
    );
    const calls = toolCallsOf(parts).slice(0, MAX_CALLS_IN_A_TURN);
    if (calls.length === 0)
      return { status: "answered", message: textOf(parts) || "The model said nothing." };

    const results: ToolResult[] = [];
    for (const call of calls) {
      if (!(await isStillWanted())) return { status: "stopped" };
      const { step, output } = await callTool(actor, request, call);
      steps.push(step);
      results.push({ id: call.id, tool: call.tool, output, ...(step.refusal && { failed: true }) });
      if (call.tool !== proposeTool.name || step.refusal) continue;

      const proposalId = madeSchema.parse(parseJson(output)).proposal;
      await db().update(proposals).set({ via: model.name }).where(eq(proposals.id, proposalId));
      await isStillWanted();
      return { status: "proposed", proposalId };
    }
    const answered = parts.filter((part) => part.type !== "tool-call" || calls.includes(part));
    messages.push({ role: "assistant", parts: answered }, { role: "tool", results });
  }

  await isStillWanted();
  const message = `The model made no proposal that passes in ${MAX_TURNS} turns. Ask for a smaller change, or choose a stronger model.`;
  return { status: "failed", message };
}

/** It holds the answers of the two calls that any change begins with, which saves a turn. */
async function briefFor(actor: Actor, { pipelineId }: ChangeRequest): Promise<string> {
  const overview = await readContracts.useCase(actor, {});
  const draft = await getPipelineTool.useCase(actor, { pipeline: pipelineId });
  return [GUIDE, overview, TASK, `The pipeline's id is ${pipelineId}. get_pipeline gives: ${draft}`].join(
    "\n\n",
  );
}

function toolSpecs() {
  return tools.map(({ name, useCase }) => ({
    name,
    description: useCase.summary,
    // A JSON Schema is JSON.
    parameters: jsonSchemaOf(useCase.input, "input") as ValueObject,
  }));
}

async function callTool(actor: Actor, { pipelineId }: ChangeRequest, call: ToolCall) {
  const tool = tools.find(({ name }) => name === call.tool);
  const title = tool?.title ?? "Calling a tool";
  try {
    if (!tool)
      throw new Refusal(
        "invalid",
        `There is no such tool. Use one of ${tools.map(({ name }) => name).join(", ")}.`,
      );
    if (!isObject(call.input)) throw new Refusal("invalid", "The arguments must be one JSON object.");
    // Whatever the model has read in a run, it proposes only where it was asked to.
    const input = tool === proposeTool ? { ...call.input, pipeline: pipelineId } : call.input;
    const step: RequestStep = { title };
    return { step, output: await tool.useCase(actor, input) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const refusal = (error.problems?.[0]?.message ?? error.message).slice(0, 300);
    return { step: { title, refusal }, output: refusalText(error) };
  }
}
