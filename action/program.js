// The sitecheck program: the name of its build in the cache, and running it.

import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { variable } from "./runner.js";
import { environmentWithout, waitForExit } from "./sitecheck.js";

const NOT_SOURCE = /^(\..*|build(-.*)?|node_modules|docs|fixtures|tests)$/;
/** The runner's tokens, the files through which a step changes later steps, and our own inputs. */
const WITHHELD = /^(ACTIONS_.*|(GITHUB|GH)_(.*TOKEN|ENV|PATH|OUTPUT|STATE)|INPUTS)$/;

/**
 * @param {string} root
 * @returns {string[]} Paths from `root`.
 */
function listSources(root, folder = "") {
  return readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (NOT_SOURCE.test(entry.name)) return [];
    return entry.isDirectory() ? listSources(root, path) : entry.isFile() ? [path] : [];
  });
}

/**
 * Names a build by its sources and by the system whose libraries it links to. The action's checkout has no .git.
 * @param {string} root
 */
export function cacheKey(root) {
  const hash = createHash("sha256").update(readFileSync("/etc/os-release"));
  for (const path of listSources(root).sort()) hash.update(`\0${path}\0`).update(readFileSync(join(root, path)));
  return `sitecheck-${process.arch}-${hash.digest("hex").slice(0, 24)}`;
}

/**
 * @param {string} program
 * @param {string[]} words
 * @returns {Promise<number>} The exit code, as a shell would give it.
 */
export function run(program, words) {
  const env = environmentWithout(WITHHELD);
  // On GitHub's Ubuntu images, AppArmor lets only Chrome use its sandbox, and not the Chromium that is also on PATH.
  // The ARM images name no Chrome. There, the one that scripts/setup installs is the only browser on PATH.
  if (variable("RUNNER_ENVIRONMENT") === "github-hosted" && variable("CHROME_BIN"))
    env.SITECHECK_BROWSER ||= variable("CHROME_BIN");
  return waitForExit(spawn(program, words, { env, stdio: ["ignore", "inherit", "inherit"] }));
}
