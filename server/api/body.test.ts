import { expect, test } from "vitest";
import { withBody } from "./body";

const large = Buffer.alloc(5_000_000);

test("one address's large bodies are refused past its share, until those before them are answered", async () => {
  const answers: (() => void)[] = [];
  let hasRead = () => {};
  const handle = withBody(async (_, body) => {
    await body.bytes();
    await new Promise<void>((answer) => {
      answers.push(answer);
      hasRead();
    });
    return new Response();
  });
  function send(client: string, body: Buffer<ArrayBuffer> | string) {
    const request = new Request("http://127.0.0.1", {
      method: "POST",
      body,
      headers: { "portico-client": client },
    });
    const answered = handle(request);
    return { answered, read: Promise.race([answered, new Promise<void>((read) => (hasRead = read))]) };
  }

  const held = [];
  for (let count = 0; count < 27; count++) await held[held.push(send("busy", large)) - 1]?.read;
  await expect(send("busy", large).read).rejects.toMatchObject({ kind: "unavailable", code: "overloaded" });
  await send("busy", "small").read;
  await send("quiet", large).read;

  for (const answer of answers) answer();
  await Promise.all(held.map(({ answered }) => answered));
  await send("busy", large).read;
});
