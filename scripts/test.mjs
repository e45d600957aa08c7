import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runTool } from "./project.mjs";

/** @typedef {{ passed: number, failed: number, skipped: number }} Tally */

/**
 * A runner can fail with no failed test, as when a file doesn't load. That counts as one.
 * @param {number} code
 * @param {Tally} [tally]
 * @returns {Tally}
 */
function withExitCode(code, tally = { passed: 0, failed: 0, skipped: 0 }) {
  return code === 0 ? tally : { ...tally, failed: Math.max(tally.failed, 1) };
}

/** @param {string} report */
async function runVitest(report) {
  const code = await runTool("vitest", [
    "run",
    "--reporter=default",
    "--reporter=json",
    `--outputFile=${report}`,
  ]);
  if (!existsSync(report)) return withExitCode(1);
  const { numPassedTests, numFailedTests, numPendingTests, numTodoTests } = JSON.parse(
    readFileSync(report, "utf8"),
  );
  return withExitCode(code, {
    passed: numPassedTests,
    failed: numFailedTests,
    skipped: numPendingTests + numTodoTests,
  });
}

/** @param {string} report */
async function runPlaywright(report) {
  const env = { ...process.env, PLAYWRIGHT_JSON_OUTPUT_FILE: report };
  const code = await runTool("playwright", ["test", "--reporter=list,json"], { env });
  if (!existsSync(report)) return withExitCode(1);
  const { expected, unexpected, flaky, skipped } = JSON.parse(readFileSync(report, "utf8")).stats;
  return withExitCode(code, { passed: expected, failed: unexpected + flaky, skipped });
}

/** Runs every test, prints the total, and gives the exit code. */
export async function runTests() {
  const reports = mkdtempSync(join(tmpdir(), "portico-reports-"));
  const node = await runVitest(join(reports, "vitest.json"));
  const browser = await runPlaywright(join(reports, "playwright.json"));
  rmSync(reports, { recursive: true });

  const failed = node.failed + browser.failed;
  console.log(
    `\n${node.passed + browser.passed} passed, ${failed} failed, ${node.skipped + browser.skipped} skipped`,
  );
  return failed === 0 ? 0 : 1;
}
