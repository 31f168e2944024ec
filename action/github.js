// Calls to GitHub's REST API, for this repository.

import { fetchThroughProxy } from "./proxy.js";
import { variable } from "./runner.js";

const TIMEOUT_MS = 30_000;
const MAX_PAGES = 50;
/** What GitHub asks for when a rate limit names no time. */
export const RATE_LIMIT_PAUSE_MS = 60_000;

export class ApiError extends Error {
  /**
   * @param {string} message
   * @param {"denied" | "transient" | "other"} kind
   */
  constructor(message, kind, retryAfterMs = 0) {
    super(message);
    this.kind = kind;
    this.retryAfterMs = retryAfterMs;
  }
}

/** @param {Headers} headers Of an answer that tells of a rate limit. */
function pauseAskedMs(headers) {
  if (headers.has("retry-after")) return Number(headers.get("retry-after")) * 1000 || RATE_LIMIT_PAUSE_MS;
  // Every answer says when the hourly limit is reset, also if another limit was hit.
  const resetMs = headers.get("x-ratelimit-remaining") === "0" ? Number(headers.get("x-ratelimit-reset")) * 1000 : 0;
  return resetMs ? Math.max(resetMs - Date.now(), 0) : RATE_LIMIT_PAUSE_MS;
}

/**
 * @param {Response} response
 * @param {string} text Its body.
 */
function errorFor({ status, headers }, text) {
  const message = `GitHub answered ${status}`;
  // A rate limit may be a 403, like a missing permission. A secondary one may show only in the body.
  const isLimited = status === 429 || (status === 403 && /rate limit|abuse detection/i.test(text));
  if (isLimited || headers.has("retry-after") || headers.get("x-ratelimit-remaining") === "0")
    return new ApiError(`${message}, its rate limit`, "transient", pauseAskedMs(headers));
  if (status >= 500) return new ApiError(message, "transient");
  return new ApiError(message, status === 403 || status === 404 ? "denied" : "other");
}

/**
 * @param {string} method
 * @param {string} path Below /repos/OWNER/NAME/.
 * @param {object} [body]
 * @returns {Promise<{data: any, hasMore: boolean}>}
 */
export async function request(method, path, body) {
  try {
    const url = `${variable("GITHUB_API_URL")}/repos/${variable("GITHUB_REPOSITORY")}/${path}`;
    const headers = {
      accept: "application/vnd.github+json",
      authorization: `Bearer ${variable("GITHUB_TOKEN")}`,
      "content-type": "application/json",
      "user-agent": "sitecheck-action",
      "x-github-api-version": "2022-11-28",
    };
    const response = await fetchThroughProxy(url, { method, headers, body: JSON.stringify(body) }, TIMEOUT_MS);
    const text = await response.text();
    if (!response.ok) throw errorFor(response, text);
    return { data: JSON.parse(text), hasMore: /rel="next"/.test(response.headers.get("link") ?? "") };
  } catch (error) {
    throw error instanceof ApiError ? error : new ApiError(`GitHub gave no usable answer (${error})`, "transient");
  }
}

/**
 * Every item of a list, newest first.
 * @param {string} path
 * @param {string} [field] Where the items are, if the answer is not an array.
 * @returns {Promise<any[]>}
 */
export async function list(path, field) {
  const items = [];
  for (let page = 1; page <= MAX_PAGES; page++) {
    const { data, hasMore } = await request("GET", `${path}${path.includes("?") ? "&" : "?"}per_page=100&page=${page}`);
    items.push(...(field ? data[field] : data));
    if (!hasMore) return items.sort((a, b) => b.id - a.id);
  }
  throw new ApiError(`${path} has more than ${MAX_PAGES * 100} entries`, "other");
}
