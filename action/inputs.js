// The action's inputs, checked.

import { variable } from "./runner.js";

/** @typedef {ReturnType<typeof readInputs>} Inputs */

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

export function readInputs() {
  /** @type {Record<string, unknown>} */
  const given = JSON.parse(variable("INPUTS"));
  /** @param {string} name */
  const text = (name) => String(given[name] ?? "").trim();
  /** @type {(name: string, pattern: RegExp, wanted: string) => string} */
  const matching = (name, pattern, wanted) => {
    if (!pattern.test(text(name))) throw new InputError(`${name}: give ${wanted}.`);
    return text(name);
  };

  const options = splitWords(text("options"));
  const reserved = options.map((word) => word.split("=")[0]).find((word) => word === "--out" || word === "--format");
  if (reserved) {
    throw new InputError(
      `options: leave out ${reserved}. Every format is written, to the folder in the output "report".`,
    );
  }
  return {
    production: matching("production", /^[^-].*$/, "the live site's URL, or a build folder"),
    preview: matching("preview", /^([^-].*)?$/, "a URL or a build folder"),
    site: matching("site", /^[\w.-]{0,100}$/, "a name of letters, digits, dots and hyphens").toLowerCase(),
    waitSeconds: Number(matching("wait", /^\d{1,5}$/, "a number of seconds, under 100,000")),
    passIfSkipped: matching("if-skipped", /^(fail|pass)$/i, "fail or pass").toLowerCase() === "pass",
    comment: matching("comment", /^(true|false)$/i, "true or false").toLowerCase() === "true",
    program: text("program"),
    options,
  };
}
