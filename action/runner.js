// What the GitHub Actions runner tells a step, and how a step answers.

import { randomUUID } from "node:crypto";
import { appendFileSync, readFileSync } from "node:fs";

/** Events whose GITHUB_SHA is the commit at hand. For most others it is the default branch's. */
const COMMIT_EVENTS = ["push", "workflow_dispatch", "deployment_status", "merge_group"];

/** @param {string} name */
export function variable(name) {
  return process.env[name] ?? "";
}

/**
 * Hosts deploy a pull request's head, whereas GITHUB_SHA is its merge commit.
 * @returns {{commit?: string, pullRequest?: number}}
 */
export function readEvent() {
  const pull = JSON.parse(readFileSync(variable("GITHUB_EVENT_PATH"), "utf8")).pull_request;
  if (pull) return { commit: pull.head.sha, pullRequest: pull.number };
  return COMMIT_EVENTS.includes(variable("GITHUB_EVENT_NAME")) ? { commit: variable("GITHUB_SHA") } : {};
}

/** @param {Record<string, string | number>} outputs */
export function setOutputs(outputs) {
  const end = randomUUID();
  for (const [name, value] of Object.entries(outputs)) {
    appendFileSync(variable("GITHUB_OUTPUT"), `${name}<<${end}\n${value}\n${end}\n`);
  }
}

/**
 * @param {"notice" | "warning" | "error"} level
 * @param {string} message
 * @param {{file?: string, line?: number, col?: number}} place
 */
export function annotate(level, message, place = {}) {
  const properties = Object.entries({ ...place, title: "sitecheck" }).map(
    ([name, value]) => `${name}=${String(value).replace(/[%\r\n:,]/g, encodeURIComponent)}`,
  );
  console.log(`::${level} ${properties.join()}::${message.replace(/[%\r\n]/g, encodeURIComponent)}`);
}

/**
 * Runs `work`, during which the runner takes no line of the log for a command.
 * @template T
 * @param {() => Promise<T>} work
 */
export async function withoutCommands(work) {
  const resume = randomUUID();
  console.log(`::stop-commands::${resume}`);
  try {
    return await work();
  } finally {
    console.log(`\n::${resume}::`);
  }
}
