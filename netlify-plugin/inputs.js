// The plugin's inputs, checked. Netlify fills in the defaults of manifest.yml.

import { InputError, parseOptions } from "../action/sitecheck.js";

/** @typedef {Record<string, unknown>} Given */
/** @typedef {ReturnType<typeof readInputs>} Inputs */

const SWITCHES = ["block-production", "block-first-deploy", "block-incomplete"];
const NO_FILES = "The result is in the deploy's summary, and no report is put where it might be published.";
const RESERVED = {
  "--out": NO_FILES,
  "--format": NO_FILES,
  "--max-time": 'Use the input "max-time".',
  "--netlify-config": "The plugin takes the rules from Netlify's build.",
};

/**
 * It never throws, since the switches also decide whether a bad input stops the deploy.
 * @param {Given} given
 * @param {string} name
 */
export function isOn(given, name) {
  return /^true$/i.test(String(given[name]));
}

/** @param {Given} given */
export function readInputs(given) {
  /** @type {(name: string, pattern: RegExp, wanted: string) => string} */
  const matching = (name, pattern, wanted) => {
    const text = String(given[name]).trim();
    if (typeof given[name] === "object" || !pattern.test(text)) throw new InputError(`${name}: give ${wanted}.`);
    return text;
  };

  for (const name of SWITCHES) matching(name, /^(true|false)$/i, "true or false");
  const production = matching("production", /^(https?:\/\/\S+)?$/i, "an address that starts with https:// or http://");
  return {
    production: production || process.env.URL,
    options: parseOptions(matching("options", /^/, 'one string, such as "--with a11y"'), RESERVED),
    maxSeconds: matching("max-time", /^[1-9]\d{0,4}$/, "a number of seconds, under 100,000"),
  };
}
