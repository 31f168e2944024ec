// The Netlify build plugin: gates the publish folder against the live site, and decides whether the deploy goes on.

import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative, resolve } from "node:path";
import { EXIT, InputError, quote } from "../action/sitecheck.js";
import { describeFolder } from "./folder.js";
import { isOn, readInputs } from "./inputs.js";
import { canRun, listAcceptingEntries, run } from "./program.js";

/** @import { Given, Inputs } from "./inputs.js" */

/**
 * @typedef {object} Build What Netlify hands to a plugin, as far as this one uses it.
 * @property {Given} inputs
 * @property {import("./folder.js").Constants} constants
 * @property {Record<string, any>} netlifyConfig
 * @property {object} utils
 * @property {import("./browser.js").Cache} utils.cache
 * @property {{failBuild(message: string): void}} utils.build
 * @property {{show(status: {title: string, summary: string, text?: string}): void}} utils.status
 */

const PROBE_TIMEOUT_MS = 30_000;
const MAX_FAULTS_TO_ACCEPT = 50;
/** What each exit code is called. Any other is an incomplete check. */
const VERDICTS = {
  [EXIT.pass]: "Site check passed",
  [EXIT.fault]: "Site check failed",
  [EXIT.badInput]: "Site check is set up wrongly",
};

/**
 * Netlify answers 404 for a site that has no production deploy. Any other failure is the gate's to explain.
 * @param {string} production
 */
async function isUnpublished(production) {
  try {
    const response = await fetch(production, {
      headers: { accept: "text/html" },
      signal: AbortSignal.timeout(PROBE_TIMEOUT_MS),
    });
    await response.body?.cancel();
    return response.status === 404 && new URL(response.url).pathname === new URL(production).pathname;
  } catch {
    return false;
  }
}

/**
 * Where sitecheck looks for its files. In a monorepo, each site may have its own.
 * @param {Build["constants"]} constants
 */
function findHome({ PACKAGE_PATH = "." }) {
  const hasFiles = ["sitecheck.json", "sitecheck-accepted.json"].some((name) => existsSync(join(PACKAGE_PATH, name)));
  return resolve(hasFiles ? PACKAGE_PATH : ".");
}

/**
 * @param {Build} build
 * @param {Inputs} inputs Without `production`, the folder is checked on its own.
 */
async function check(build, { production, options, maxSeconds }) {
  const { constants, utils } = build;
  if (!canRun()) throw new Error("The package's sitecheck does not run here. Make the package for this system.");
  const home = findHome(constants);
  const folder = `./${relative(home, resolve(constants.PUBLISH_DIR))}`;
  // Only the author of a local build can open a report.
  const formats = constants.IS_LOCAL ? "comment,html" : "comment";
  const command = production ? ["gate", folder, production] : ["check", folder];
  const scratch = mkdtempSync(join(tmpdir(), "site-check-"));
  try {
    const own = [...describeFolder(build, scratch), "--max-time", maxSeconds, "--format", formats];
    return await run([...command, ...options, ...own], home, utils.cache);
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

/**
 * An error that escaped would stop the deploy, even that of production.
 * @param {Build} build
 * @returns {Promise<{code: number, markdown: string, isFirst: boolean}>}
 */
async function checkOrExplain(build) {
  let isFirst = false;
  try {
    const inputs = readInputs(build.inputs);
    isFirst = !inputs.production || (await isUnpublished(inputs.production));
    const { reports, ...result } = await check(build, isFirst ? { ...inputs, production: undefined } : inputs);
    logHowToAccept(reports);
    return { isFirst, ...result };
  } catch (error) {
    const code = error instanceof InputError ? EXIT.badInput : EXIT.incomplete;
    return { isFirst, code, markdown: quote(error instanceof Error ? error.message : String(error)) };
  }
}

/**
 * @param {Given} given
 * @param {{code: number, isFirst: boolean}} result Of a check that did not pass.
 * @returns {string | undefined} The input that lets the deploy through all the same.
 */
function findExemption(given, { code, isFirst }) {
  // A first deploy is nearly always of production too, and then its own input decides.
  const kind = isFirst ? "block-first-deploy" : process.env.CONTEXT === "production" && "block-production";
  return [kind, !(code in VERDICTS) && "block-incomplete"]
    .filter((name) => name !== false)
    .find((name) => !isOn(given, name));
}

/** @param {string} reports */
function logHowToAccept(reports) {
  const faults = [...listAcceptingEntries(reports)];
  if (faults.length > 0) console.log('If a fault is intended, add its lines to "accepted" in sitecheck-accepted.json.');
  for (const [id, entries] of faults.slice(0, MAX_FAULTS_TO_ACCEPT)) {
    console.log(`Fault ${id}:\n${entries.map((entry) => `  ${JSON.stringify(entry)}`).join(",\n")}`);
  }
  if (faults.length > MAX_FAULTS_TO_ACCEPT) console.log(`And ${faults.length - MAX_FAULTS_TO_ACCEPT} more faults.`);
}

/**
 * The comment was written for a pull request, which has no title of its own and comes with a report.
 * @param {string} markdown
 */
function fitToDeploy(markdown) {
  return markdown
    .replace(/^## .*\n+/, "")
    .replace(/^If a change is intended.*/m, "If a change is intended, the deploy's log has the lines that accept it.");
}

/** @param {Build} build */
export async function onPostBuild(build) {
  const { inputs, constants, utils } = build;
  if (process.env.CONTEXT === "dev") return;
  if (constants.IS_LOCAL && !canRun()) {
    utils.status.show({ title: "Site check skipped", summary: "The package's sitecheck does not run on this system." });
    return;
  }

  const result = await checkOrExplain(build);
  const title = VERDICTS[result.code] ?? "Site check is incomplete";
  const text = fitToDeploy(result.markdown);
  const exemption = result.code === EXIT.pass ? undefined : findExemption(inputs, result);
  const isStopped = result.code !== EXIT.pass && !exemption;
  const summary = [
    isStopped
      ? `${title}, so the deploy is stopped.`
      : `The deploy goes on${exemption ? `, since ${exemption} is off` : ""}.`,
    ...(result.isFirst ? ["No production was found to compare with, so this counts as the site's first deploy."] : []),
  ].join(" ");
  // For a failed build, Netlify shows the error's message in place of the plugin's status.
  if (isStopped) utils.build.failBuild(`${summary}\n\n${text}`);
  else utils.status.show({ title, summary, text });
}
