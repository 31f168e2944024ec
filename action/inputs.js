// The action's inputs, checked.

import { variable } from "./runner.js";
import { InputError, parseOptions } from "./sitecheck.js";

/** @typedef {ReturnType<typeof readInputs>} Inputs */

const EVERY_FORMAT = 'Every format is written, to the folder in the output "report".';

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

  const options = parseOptions(text("options"), { "--out": EVERY_FORMAT, "--format": EVERY_FORMAT });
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
