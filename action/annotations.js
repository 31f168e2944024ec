// Marks the lines that new findings point to, in the files that the repository has.

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { annotate, variable } from "./runner.js";

/**
 * @typedef {{file: string, line: number, column: number, on_reference: boolean}} Location
 * @typedef {{id: string, rule: string, state: string, severity: string, message: string, location?: Location}} Finding
 */

/** GitHub shows ten of each level for a step, and the verdict may be one of them. */
const MAX_OF_A_LEVEL = 9;

function trackedFiles() {
  try {
    const options = {
      cwd: variable("GITHUB_WORKSPACE") || ".",
      maxBuffer: Infinity,
      stdio: /** @type {const} */ ("pipe"),
    };
    return execFileSync("git", ["ls-files", "-z"], options).toString().split("\0");
  } catch {
    // Nothing is checked out.
    return [];
  }
}

/**
 * A source map names a file from its project's folder, or by its path on the machine that built it. The address of a
 * served file is no file of the repository, whatever it ends in.
 * @param {string[]} files
 * @param {string} name
 */
function fileNamed(files, name) {
  const path = name.replace(/^\.\//, "");
  if (path.includes("://") || /(^|\/)node_modules\//.test(path)) return undefined;
  if (path.startsWith("/")) {
    // A name without a folder could be that of any generated file.
    const fits = (/** @type {string} */ file) =>
      file.includes("/") ? path.endsWith(`/${file}`) : path === `${variable("GITHUB_WORKSPACE")}/${file}`;
    return files.filter(fits).sort((a, b) => b.length - a.length)[0];
  }
  const fitting = files.filter((file) => `/${file}`.endsWith(`/${path}`));
  return fitting.length === 1 ? fitting[0] : undefined;
}

/** @param {string} reportFile */
export function annotateLocations(reportFile) {
  if (!existsSync(reportFile)) return;
  /** @type {{meta: {compare_signed_in: boolean}, findings: Finding[]}} */
  const { meta, findings } = JSON.parse(readFileSync(reportFile, "utf8"));
  const files = trackedFiles();
  for (const level of /** @type {const} */ (["error", "warning"])) {
    const marked = new Set();
    for (const { id, rule, state, severity, message, location } of findings) {
      // A line of production's is another line, or none, in this commit.
      if (state !== "new" || severity !== level || !location || location.on_reference) continue;
      const key = `${location.file}:${location.line}`;
      const file = marked.size < MAX_OF_A_LEVEL && !marked.has(key) && fileNamed(files, location.file);
      if (!file) continue;
      marked.add(key);
      // A message may quote what only a signed-in production shows.
      const words = meta.compare_signed_in ? "See the report" : message;
      annotate(level, `${words} (${rule}, id ${id})`, { file, line: location.line, col: location.column });
    }
  }
}
