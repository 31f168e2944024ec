// Node's own fetch ignores https_proxy, behind which self-hosted runners often are. curl knows it, and no_proxy.

import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { variable } from "./runner.js";

/** @typedef {{method: string, headers: Record<string, string>, body?: string}} Request */

const PROXY_VARIABLES = ["https_proxy", "HTTPS_PROXY", "http_proxy", "all_proxy", "ALL_PROXY"];

/**
 * @param {string} url
 * @param {Request} request
 * @param {number} timeoutMs
 */
function fetchWithCurl(url, { method, headers, body }, timeoutMs) {
  const folder = mkdtempSync(join(variable("RUNNER_TEMP"), "curl-"));
  try {
    const words = ["-sS", "--location", "--max-time", `${timeoutMs / 1000}`, "--dump-header", "head", "-o", "answer"];
    if (body !== undefined) {
      writeFileSync(join(folder, "body"), body);
      words.push("--data-binary", "@body", "--post301");
    }
    // The headers go through stdin, since other users can read a command line.
    const input = Object.entries(headers)
      .map(([name, value]) => `${name}: ${value}\n`)
      .join("");
    const curl = spawnSync("curl", [...words, "-X", method, "-H", "@-", "--url", url], { cwd: folder, input });
    if (curl.status !== 0) throw curl.error ?? new Error(curl.stderr.toString().trim());
    // The proxy's own answer and those of redirects come first.
    const [statusLine, ...lines] = readFileSync(join(folder, "head"), "latin1")
      .trim()
      .split("\r\n\r\n")
      .slice(-1)[0]
      .split("\r\n");
    return new Response(readFileSync(join(folder, "answer"), { encoding: "utf8", flag: "a+" }), {
      status: Number(statusLine.split(" ")[1]),
      headers: Object.fromEntries(lines.map((line) => line.split(/:(.*)/, 2))),
    });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/**
 * @param {string} url
 * @param {Request} request
 * @param {number} timeoutMs
 */
export async function fetchThroughProxy(url, request, timeoutMs) {
  if (PROXY_VARIABLES.some(variable)) return fetchWithCurl(url, request, timeoutMs);
  return fetch(url, { ...request, signal: AbortSignal.timeout(timeoutMs) });
}
