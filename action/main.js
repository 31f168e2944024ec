// The steps of action.yml. Usage: node main.js prepare|find|gate|verdict

import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { annotateLocations } from "./annotations.js";
import { keepComment } from "./comment.js";
import { waitForDeploy } from "./deploy.js";
import { ApiError } from "./github.js";
import { readInputs } from "./inputs.js";
import { cacheKey, run } from "./program.js";
import { annotate, readEvent, setOutputs, variable, withoutCommands } from "./runner.js";
import { EXIT, InputError, quote, readComment } from "./sitecheck.js";

/** @import { Inputs } from "./inputs.js" */

/** @param {Inputs} inputs */
function prepare({ program, site }) {
  if (process.platform !== "linux") throw new InputError("This action needs a Linux runner.");
  const key = program ? "" : cacheKey(variable("GITHUB_ACTION_PATH"));
  setOutputs({
    "cache-key": key,
    program: program || join(variable("RUNNER_TEMP"), key, "sitecheck"),
    report: mkdtempSync(join(variable("RUNNER_TEMP"), "site-check-")),
    artifact: site ? `site-check-report-${site}` : "site-check-report",
  });
}

/**
 * @param {Inputs} inputs
 * @returns {Promise<Record<string, string | number>>} The preview, or why there is none and what that makes the verdict.
 */
async function findPreview({ preview, site, waitSeconds, passIfSkipped }) {
  if (preview) return { preview };
  const { commit } = readEvent();
  if (!commit)
    throw new InputError(`A ${variable("GITHUB_EVENT_NAME")} event names no commit to check. Give "preview".`);
  const { state, url, detail, builtAt, advice = "" } = await waitForDeploy(commit, site, waitSeconds);
  if (state === "ready" && url) return { preview: url };
  if (builtAt)
    return {
      reason: `This commit was built, but ${detail}, or give "preview".${advice}`,
      "exit-code": EXIT.incomplete,
    };
  const reason =
    state === "pending"
      ? `No deploy of this commit was ready within ${waitSeconds} s (${detail}).${advice}`
      : `This commit has no preview: its deploy ${state === "skipped" ? "was cancelled or skipped" : "failed"} (${detail}).`;
  return { reason, "exit-code": state === "skipped" && passIfSkipped ? EXIT.pass : EXIT.incomplete };
}

/** @param {Inputs} inputs */
async function find(inputs) {
  try {
    setOutputs(await withoutCommands(() => findPreview(inputs)));
  } catch (error) {
    if (!(error instanceof InputError || error instanceof ApiError)) throw error;
    setOutputs({ reason: error.message, "exit-code": error instanceof InputError ? EXIT.badInput : EXIT.incomplete });
  }
}

/** @param {Inputs} inputs */
async function gate({ preview, production, options }) {
  const words = [
    "gate",
    variable("PREVIEW"),
    production,
    "--out",
    variable("REPORT"),
    "--format",
    "md,json,html,junit,comment",
  ];
  // A host may announce a deploy a moment before it answers.
  if (!preview) words.push("--wait-for-site", "60");
  // The log shows text from the pages.
  setOutputs({ "exit-code": await withoutCommands(() => run(variable("PROGRAM"), [...words, ...options])) });
}

/**
 * @param {string} site
 * @param {string} reason Why there is no report.
 */
async function comment(site, reason) {
  const { commit, pullRequest } = readEvent();
  if (!commit || !pullRequest) return;
  const result = readComment(variable("REPORT")) ?? `### sitecheck: not checked\n\n${quote(reason)}\n`;
  const log = `${variable("GITHUB_SERVER_URL")}/${variable("GITHUB_REPOSITORY")}/actions/runs/${variable("GITHUB_RUN_ID")}`;
  const report = variable("REPORT_URL");
  const footer = [site && `\`${site}\``, `Commit ${commit}`, report && `[Full report](${report})`, `[Log](${log})`];
  try {
    await keepComment({ pullRequest, commit, site, text: `${result}\n${footer.filter(Boolean).join(" · ")}\n` });
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    const advice = error.kind === "denied" ? ' It needs "pull-requests: write", which a fork\'s run never has.' : "";
    annotate("warning", `The comment was not written: ${error.message}.${advice} The job's summary has the result.`);
  }
}

/** @param {Inputs} inputs */
async function verdict(inputs) {
  const code = Number(variable("EXIT_CODE") || EXIT.incomplete);
  const fallback =
    code === EXIT.fault
      ? "The preview has new faults. The job's summary lists them."
      : `The preview could not be checked in full (exit code ${code}). The log says why.`;
  const reason = variable("REASON");
  setOutputs({ "exit-code": code });
  if (inputs.comment) await comment(inputs.site, reason || fallback);
  if (code !== EXIT.pass) annotate("error", reason || fallback);
  else if (reason) annotate("notice", reason);
  try {
    annotateLocations(join(variable("REPORT"), "site-check-report.json"));
  } catch (error) {
    annotate("warning", `No lines were marked, since the report could not be read: ${error}`);
  }
  process.exitCode = code;
}

/** @type {Record<string, (inputs: Inputs) => void | Promise<void>>} */
const steps = { prepare, find, gate, verdict };
try {
  await steps[process.argv[2]](readInputs());
} catch (error) {
  annotate("error", error instanceof Error ? error.message : String(error));
  process.exitCode = error instanceof InputError ? EXIT.badInput : EXIT.incomplete;
}
