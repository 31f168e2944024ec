// Running sitecheck from Node, for the GitHub Action and the Netlify plugin.

import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { constants } from "node:os";
import { join } from "node:path";

export const EXIT = { pass: 0, fault: 1, badInput: 2, incomplete: 3 };
export const COMMENT_MARKER = "<!-- sitecheck -->\n";

export class InputError extends Error {}

/**
 * Splits at white space outside quotes. Nothing else is special, so a secret's `$` or `\` stays as it is.
 * @param {string} text
 */
function splitWords(text) {
  const quoted = /"([^"]*)"|'([^']*)'/g;
  // The message quotes nothing, because options may hold secrets.
  if (/["']/.test(text.replace(quoted, ""))) throw new InputError("options: a quote is not closed.");
  const words = text.match(/(?:"[^"]*"|'[^']*'|[^\s"'])+/g) ?? [];
  // A backslash alone is a line continuation, pasted from a script.
  return words.filter((word) => word !== "\\").map((word) => word.replace(quoted, "$1$2"));
}

/**
 * @param {string} text The input "options".
 * @param {Record<string, string>} reserved The options that the caller sets, each with what to tell a user who does.
 */
export function parseOptions(text, reserved) {
  const words = splitWords(text);
  const name = words.map((word) => word.split("=")[0]).find((word) => Object.hasOwn(reserved, word));
  if (name) throw new InputError(`options: leave out ${name}. ${reserved[name]}`);
  return words;
}

/** @param {RegExp} withheld Matches the names of the variables that neither sitecheck nor its browser should have. */
export function environmentWithout(withheld) {
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !withheld.test(name)));
}

/**
 * Passes on the signals that would end this process, so that sitecheck still writes its reports.
 * @param {import("node:child_process").ChildProcess} child
 * @returns {Promise<number>} The exit code, as a shell would give it.
 */
export async function waitForExit(child) {
  /** @param {NodeJS.Signals} signal */
  const passOn = (signal) => child.kill(signal);
  process.on("SIGINT", passOn).on("SIGTERM", passOn);
  try {
    const [code, signal] = await once(child, "close");
    return code ?? 128 + constants.signals[/** @type {NodeJS.Signals} */ (signal)];
  } finally {
    process.off("SIGINT", passOn).off("SIGTERM", passOn);
  }
}

/**
 * @param {string} folder Of the reports.
 * @returns {string | undefined} The result as Markdown that is fit to publish, if the run came to one.
 */
export function readComment(folder) {
  const file = join(folder, "site-check-comment.md");
  return existsSync(file) ? readFileSync(file, "utf8").replace(COMMENT_MARKER, "") : undefined;
}

/**
 * A code block, in which a host's words mention nobody and embed nothing.
 * @param {string} text
 */
export function quote(text) {
  return `    ${text.replace(/\s+/g, " ")}`;
}
