// Keeps one comment for each site on a pull request.

import { setTimeout as sleep } from "node:timers/promises";
import { ApiError, list, RATE_LIMIT_PAUSE_MS, request } from "./github.js";
import { COMMENT_MARKER } from "./sitecheck.js";

const AUTHOR = "github-actions[bot]";
const TRIES = 3;

/** @typedef {{pullRequest: number, commit: string, site: string, text: string}} Comment */

/** @param {Comment} comment */
async function write({ pullRequest, commit, site, text }) {
  // A slow run must not replace what the run for a later commit wrote.
  if ((await request("GET", `pulls/${pullRequest}`)).data.head.sha !== commit) return;
  const start = `${COMMENT_MARKER}<!-- site: ${site} -->\n`;
  const body = start + text;
  const comments = await list(`issues/${pullRequest}/comments`);
  const own = comments.find((each) => each.user?.login === AUTHOR && each.body?.replaceAll("\r", "").startsWith(start));
  if (own) await request("PATCH", `issues/comments/${own.id}`, { body });
  else await request("POST", `issues/${pullRequest}/comments`, { body });
}

/**
 * Each try lists the comments again, because a POST that was answered with an error may have worked.
 * @param {Comment} comment
 */
export async function keepComment(comment) {
  for (let tries = 1; ; tries++) {
    try {
      return await write(comment);
    } catch (error) {
      if (!(error instanceof ApiError && error.kind === "transient") || tries === TRIES) throw error;
      const pauseMs = Math.max(tries * 1000, error.retryAfterMs);
      if (pauseMs > RATE_LIMIT_PAUSE_MS) throw error;
      await sleep(pauseMs);
    }
  }
}
