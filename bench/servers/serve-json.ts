import { createServer } from "node:http";

export function serveJson(answer: (body: string) => unknown): void {
  const server = createServer((req, res) => {
    let body = "";
    req.setEncoding("utf8").on("data", (chunk) => (body += chunk));
    req.on("end", async () => {
      const json = JSON.stringify(await answer(body));
      res.setHeader("content-type", "application/json").end(json);
    });
  });
  server.listen(Number(process.env.PORT), "127.0.0.1", () => console.log("listening"));
}
