// Waits for one commit's deploy.

import { setTimeout as sleep } from "node:timers/promises";
import { ApiError, list } from "./github.js";
import { netlifyDeploys, vercelDeploys } from "./hosts.js";
import { InputError } from "./sitecheck.js";

/** @import { Deploy } from "./hosts.js" */

const FIRST_PAUSE_MS = 500;
/** A look costs three requests or more, and a repository's workflows share 1,000 an hour. */
const LONGEST_PAUSE_MS = 20_000;
/** A host tells of a build and of its address at about the same time, unless it is set not to tell the address. */
const ADDRESS_GRACE_MS = 30_000;

/** @param {string} commit */
async function listVercelDeployments(commit) {
  const deployments = [];
  for (const { id, creator, environment } of await list(`deployments?sha=${commit}`)) {
    if (creator?.login === "vercel[bot]")
      deployments.push({ environment, statuses: await list(`deployments/${id}/statuses`) });
  }
  return deployments;
}

/**
 * No host needs all three lists, so one that the token may not read counts as empty.
 * @param {string} commit
 */
async function listDeploys(commit) {
  /** @type {string[]} */
  const denied = [];
  /** @type {(permission: string) => (error: unknown) => never[]} */
  const without = (permission) => (error) => {
    if (!(error instanceof ApiError && error.kind === "denied")) throw error;
    denied.push(`"${permission}: read"`);
    return [];
  };
  const statuses = await list(`commits/${commit}/statuses`).catch(without("statuses"));
  const checkRuns = await list(`commits/${commit}/check-runs`, "check_runs").catch(without("checks"));
  const deployments = await listVercelDeployments(commit).catch(without("deployments"));
  const advice = denied.length > 0 ? ` Add ${denied.join(", ")} to the workflow's permissions.` : "";
  if (denied.length === 3) throw new InputError(`The token may not look for the deploy.${advice}`);
  return { deploys: [...netlifyDeploys(statuses, checkRuns), ...vercelDeploys(statuses, deployments)], advice };
}

/**
 * @param {Deploy[]} deploys
 * @param {string} site
 * @returns {Deploy}
 */
function choose(deploys, site) {
  const names = deploys
    .map((deploy) => deploy.site)
    .sort()
    .join(", ");
  const matches = deploys.filter((deploy) => !site || deploy.site.toLowerCase() === site);
  // Even if only one was built: it need not be the one that `production` names.
  if (matches.length > 1) {
    throw new InputError(
      `Several sites deploy this commit: ${names}. Name one in "site", or give its URL in "preview".`,
    );
  }
  const detail = names ? `only these were reported: ${names}` : "neither Netlify nor Vercel has reported one";
  return matches[0] ?? { site, state: "pending", detail };
}

/**
 * Resolves when the deploy has ended, or with a pending one when the time is up or its address is overdue.
 * @param {string} commit
 * @param {string} site May be empty.
 * @param {number} waitSeconds
 * @returns {Promise<Deploy & {advice?: string}>}
 */
export async function waitForDeploy(commit, site, waitSeconds) {
  const deadline = Date.now() + waitSeconds * 1000;
  let addressDue = Infinity;
  for (let pauseMs = FIRST_PAUSE_MS; ; pauseMs = Math.min(pauseMs * 2, LONGEST_PAUSE_MS)) {
    /** @type {Deploy & {advice?: string}} */
    let deploy;
    try {
      const { deploys, advice } = await listDeploys(commit);
      deploy = { ...choose(deploys, site), advice };
    } catch (error) {
      if (!(error instanceof ApiError && error.kind === "transient")) throw error;
      deploy = { site, state: "pending", detail: error.message };
      if (Date.now() + error.retryAfterMs > deadline) return deploy;
      pauseMs = Math.max(pauseMs, error.retryAfterMs);
    }
    addressDue = deploy.builtAt ? Math.min(addressDue, deploy.builtAt + ADDRESS_GRACE_MS) : Infinity;
    const end = Math.min(deadline, addressDue);
    if (deploy.state !== "pending" || Date.now() >= end) return deploy;
    console.log(`Waiting for the deploy: ${deploy.detail}`);
    await sleep(Math.min(pauseMs, Math.max(end - Date.now(), 0)));
  }
}
