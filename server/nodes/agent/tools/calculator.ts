import { compileExpression } from "@/server/expressions/compile";
import { ExpressionError } from "@/server/expressions/error";
import type { Value } from "@/server/expressions/value";
import { StepFailure } from "../../failure";
import { defineTool, textParameter } from "./define";

const SYNTAX =
  "Such as (19.99 * 3) / 1.2. It takes + - * / %, round(x, digits), floor(x), ceil(x), abs(x) and sum([…]).";

export const calculator = defineTool({
  kind: "calculator",
  title: "Calculator",
  summary: "Does arithmetic.",
  icon: "calculator",
  fields: {},
  offer: ({ name, description }, { effect }) => [
    {
      name,
      description: description ?? "Works out an arithmetic expression. Use it for any calculation.",
      parameters: textParameter("expression", SYNTAX),
      call: (input, call) =>
        effect<Value>({
          name: call,
          reach: "harmless",
          request: input,
          placeholder: 0,
          perform: async () => calculate(String(input.expression)),
        }),
    },
  ],
});

/** The scope is empty, so the model can't read the run's keys through it. */
function calculate(expression: string): Value {
  try {
    return compileExpression(expression)({ input: {}, exchange: {}, now: Date.now() });
  } catch (error) {
    if (!(error instanceof ExpressionError)) throw error;
    throw new StepFailure(error.code, error.message);
  }
}
