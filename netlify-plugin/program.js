// Runs the sitecheck that the package carries, in a browser that works on this machine.

import { spawn, spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { environmentWithout, EXIT, quote, readComment, waitForExit } from "../action/sitecheck.js";
import { getBrowser } from "./browser.js";

const PROGRAM = fileURLToPath(new URL("../bin/sitecheck", import.meta.url));
/** Netlify's tokens, and those that fetch private packages. */
const WITHHELD = /^(NETLIFY_.*|(NPM|GITHUB|GH)_.*TOKEN)$/;
const KEPT_ERROR_CHARS = 2000;

/** False on a system that the package was not made for, such as macOS. */
export function canRun() {
  return spawnSync(PROGRAM, ["--version"], { stdio: "ignore" }).status === 0;
}

/** @param {string} reports */
function readReport(reports) {
  const file = join(reports, "site-check-report.json");
  return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : undefined;
}

/**
 * @param {string[]} words
 * @param {{cwd: string, env: NodeJS.ProcessEnv}} place
 */
async function runOnce(words, place) {
  const child = spawn(PROGRAM, words, { ...place, stdio: ["ignore", "pipe", "pipe"] });
  const said = { summary: "", errors: "" };
  child.stdout.setEncoding("utf8").on("data", (text) => (said.summary += text));
  child.stderr.setEncoding("utf8").on("data", (text) => {
    process.stderr.write(text);
    said.errors = (said.errors + text).slice(-KEPT_ERROR_CHARS);
  });
  const code = await waitForExit(child);
  return { code, ...said };
}

/**
 * Only a run that loaded no page counts, so that a page's words can never switch the sandbox off.
 * @param {string} reports
 * @returns {string} Why no browser of this machine started, or "".
 */
function findBrowserFailure(reports) {
  const report = readReport(reports);
  /** @type {string[]} */
  const gaps = report?.meta.pages_checked === 0 ? report.gaps : [];
  return gaps.find((gap) => /^Not finished: could not use (?!(http|ws)s?:)/.test(gap)) ?? "";
}

/**
 * @param {string[]} words
 * @param {string} cwd
 * @param {import("./browser.js").Cache} cache
 * @returns {Promise<{code: number, markdown: string, reports: string}>}
 */
export async function run(words, cwd, cache) {
  // Not in the repository, all of which may be published.
  const reports = mkdtempSync(join(tmpdir(), "site-check-"));
  // With CI, the log leaves out what only a signed-in production shows. Many sites clear it for their own build.
  /** @type {NodeJS.ProcessEnv} */
  const env = { ...environmentWithout(WITHHELD), CI: "true" };
  for (;;) {
    const { code, summary, errors } = await runOnce([...words, "--out", reports], { cwd, env });
    const failure = code === EXIT.incomplete ? findBrowserFailure(reports) : "";
    if (failure.includes("--no-sandbox") && env.SITECHECK_NO_SANDBOX !== "1") {
      console.log("The browser's sandbox does not work here, so it runs without.");
      env.SITECHECK_NO_SANDBOX = "1";
    } else if (failure && !env.SITECHECK_BROWSER) {
      env.SITECHECK_BROWSER = await getBrowser(cache);
    } else {
      console.log(summary);
      return { code, reports, markdown: readComment(reports) ?? quote(errors.trim() || `Exit code ${code}.`) };
    }
    rmSync(reports, { recursive: true });
  }
}

/**
 * Netlify keeps no report, which `sitecheck accept` would need, so the log gets what that would write.
 * @param {string} reports
 * @returns {Map<string, object[]>} The entries of the accepted file, by the id of the fault that they accept.
 */
export function listAcceptingEntries(reports) {
  const file = join(reports, "entries.json");
  spawnSync(PROGRAM, ["accept", reports, "--all", "--accepted", file], { cwd: reports, stdio: "ignore" });
  /** @type {{id: string}[]} */
  const entries = existsSync(file) ? JSON.parse(readFileSync(file, "utf8")).accepted : [];
  /** @type {{id: string, root: string, state: string}[]} */
  const findings = readReport(reports)?.findings ?? [];
  const faults = new Map();
  for (const entry of entries) {
    const roots = findings.filter(({ id, state }) => id === entry.id && state === "new").map(({ root }) => root);
    for (const root of new Set(roots)) faults.set(root, [...(faults.get(root) ?? []), entry]);
  }
  return faults;
}
