import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { chatCompletions } from "@/tests/support/stand-ins/models/chat-completions";

const usage = { input: 1, output: 1 };

// A model that streams back the last message at once.
createServer(async (request, response) => {
  const { messages } = JSON.parse(await text(request));
  const events = chatCompletions.events({ text: messages.at(-1).content, calls: [] }, usage);
  const lines = events.map(
    ({ data }) => `data: ${typeof data === "string" ? data : JSON.stringify(data)}\n\n`,
  );
  response.setHeader("content-type", "text/event-stream").end(lines.join(""));
}).listen(Number(process.env.PORT), "127.0.0.1", () => console.log("listening"));
