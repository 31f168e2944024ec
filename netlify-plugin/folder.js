// Tells sitecheck how Netlify will serve the publish folder.

import { realpathSync, writeFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";

/**
 * @typedef {object} Constants
 * @property {string} PUBLISH_DIR
 * @property {string} [PACKAGE_PATH]
 * @property {string} [FUNCTIONS_SRC]
 * @property {string} [EDGE_FUNCTIONS_SRC]
 * @property {boolean} IS_LOCAL
 */

/**
 * netlify.toml is not the whole truth: the publish folder may be set on Netlify's pages, and other plugins add rules.
 * @param {Record<string, any>} netlifyConfig
 * @param {Constants} constants
 * @param {string} scratch Where the file will be, from which `base` starts.
 */
function resolveConfig({ redirects, headers, edge_functions, spa_fallback, build }, constants, scratch) {
  const base = resolve(constants.PACKAGE_PATH ?? ".");
  /** @param {string | undefined} folder */
  const fromBase = (folder) => folder && relative(base, folder);
  const folders = {
    functions: fromBase(constants.FUNCTIONS_SRC),
    edge_functions: fromBase(constants.EDGE_FUNCTIONS_SRC),
  };
  return {
    redirects,
    headers,
    edge_functions,
    spa_fallback,
    build: { base: relative(realpathSync(scratch), base), ...folders, processing: build?.processing },
  };
}

/**
 * @param {{netlifyConfig: Record<string, any>, constants: Constants}} build
 * @param {string} scratch A folder for the file that the options name.
 * @returns {string[]} Options for sitecheck.
 */
export function describeFolder({ netlifyConfig, constants }, scratch) {
  const file = join(scratch, "netlify.json");
  writeFileSync(file, JSON.stringify(resolveConfig(netlifyConfig, constants, scratch)));
  const { URL, DEPLOY_PRIME_URL, DEPLOY_URL } = process.env;
  // Without an account, netlify-cli makes addresses from the branch's name, which may not be fit for one.
  const addresses = [URL, DEPLOY_PRIME_URL, DEPLOY_URL].filter((url) =>
    /^https?:\/\/[\w.-]+(:\d+)?\/?$/.test(url ?? ""),
  );
  return ["--netlify-config", file, ...addresses.map((url) => `--built-for=${url}`)];
}
