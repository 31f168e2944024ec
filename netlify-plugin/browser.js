// Gets a browser for a machine that has none, and keeps it between builds.

import { existsSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

/** @typedef {Record<"save" | "restore", (path: string) => Promise<boolean>>} Cache */

/** The one that Puppeteer 26.3 uses. */
const VERSION = "160.0.8195.19";
const DOWNLOAD_SECONDS = 180;

/** The library would wait for ever on a host that stops sending. */
async function giveUp() {
  await sleep(DOWNLOAD_SECONDS * 1000, undefined, { ref: false });
  throw new Error(`it took over ${DOWNLOAD_SECONDS} s`);
}

/**
 * @param {Cache} cache
 * @returns {Promise<string>} The path of Chrome's headless shell.
 */
export async function getBrowser(cache) {
  const { Browser, computeExecutablePath, install } = await import("@puppeteer/browsers");
  const { env } = process;
  const wanted = {
    browser: Browser.CHROMEHEADLESSSHELL,
    buildId: env.PUPPETEER_CHROME_HEADLESS_SHELL_VERSION || VERSION,
    baseUrl: env.PUPPETEER_CHROME_HEADLESS_SHELL_DOWNLOAD_BASE_URL || env.PUPPETEER_DOWNLOAD_BASE_URL || undefined,
    // Outside the repository, all of which may be published.
    cacheDir: join(homedir(), ".cache", "netlify-plugin-sitecheck"),
  };
  const path = computeExecutablePath(wanted);
  if (!existsSync(path)) await cache.restore(wanted.cacheDir);
  if (existsSync(path)) {
    console.log(`Using Chrome's headless shell ${wanted.buildId} from the cache.`);
    return path;
  }

  console.log(`Downloading Chrome's headless shell ${wanted.buildId}.`);
  // Other versions would otherwise stay in the cache for ever.
  rmSync(wanted.cacheDir, { recursive: true, force: true });
  await Promise.race([install({ ...wanted, retry: 2 }), giveUp()]).catch((error) => {
    // A mirror's address may hold a password.
    throw new Error(`No browser could be downloaded: ${error.message.replace(/\/\/\S*@/g, "//")}`);
  });
  await cache.save(wanted.cacheDir).catch((error) => console.log(`The browser was not cached: ${error.message}`));
  return path;
}
