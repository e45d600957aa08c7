import { runProcess } from "@/server/process/run";

// Standard output is for the command's one line of JSON.
process.env.PORTICO_LOG_LEVEL = "silent";

await runProcess(async () => {
  const { runCommand } = await import("./run-command");
  console.log(JSON.stringify(await runCommand(process.argv.slice(2))));
});
