import { losslessTransformer } from "@/server/expressions/transformer";
import type { Owner } from "./cabinet";
import { call, type Reply } from "./rest";

export const cookiesOf = (response: Response) =>
  response.headers
    .getSetCookie()
    .map((cookie) => cookie.split(";")[0])
    .join("; ");

/** Signs in through Auth.js, with no browser. Gives the Cookie header, and where it was sent next. */
export async function signInAt(
  url: string,
  { email, password }: Pick<Owner, "email" | "password">,
  headers: Record<string, string> = {},
) {
  const csrf = await fetch(`${url}/api/auth/csrf`);
  const { csrfToken } = await csrf.json();
  const response = await fetch(`${url}/api/auth/callback/credentials`, {
    method: "POST",
    headers: { cookie: cookiesOf(csrf), ...headers },
    body: new URLSearchParams({ csrfToken, email, password }),
    redirect: "manual",
  });
  return { cookie: cookiesOf(response), location: response.headers.get("location") };
}

/** The reply's body is the procedure's output, or its error as `{error: {code, message}}`, as REST has it. */
export async function callTrpc(
  url: string,
  path: string,
  input: unknown,
  headers: Record<string, string>,
): Promise<Reply> {
  const reply = await call("POST", `${url}/api/trpc/${path}`, losslessTransformer.serialize(input), headers);
  const { result, error } = reply.body;
  if (result) return { ...reply, body: losslessTransformer.deserialize(result.data) };
  const failure: Reply["body"] = losslessTransformer.deserialize(error);
  return { ...reply, body: { error: { ...failure.data.refusal, message: failure.message } } };
}
