// Reads what Netlify and Vercel have told GitHub about one commit. Every list is newest first.

/**
 * @typedef {{context: string, state: string, description: string | null, target_url: string | null, created_at?: string}} Status
 * @typedef {{status: string, conclusion: string | null, details_url: string | null, output?: {title: string | null}}} CheckRun
 * @typedef {{state: string, description: string | null, environment_url?: string, target_url?: string}} DeploymentStatus
 * @typedef {{environment: string, statuses: DeploymentStatus[]}} Deployment
 * @typedef {{state: "pending" | "ready" | "failed" | "skipped", detail: string}} Progress
 * @typedef {Progress & {site: string, url?: string, builtAt?: number}} Deploy `url` serves this commit for good,
 *     whatever is pushed later. `builtAt` is set if it is only pending because nothing gives that address.
 */

/** Both hosts report a build that never ran as a success, and say so only in words. */
const NOT_BUILT = /\b(cancell?ed|skipped)\b/i;
const MAX_DNS_LABEL = 63;
const NETLIFY_GIVES_NO_ID =
  "no status or check run gives the deploy's id. Turn on Netlify's deploy notifications for GitHub";
const VERCEL_GIVES_NO_URL =
  "no GitHub deployment gives its URL. Turn on deployment_status events in the Vercel project's Git settings";

/**
 * @param {{state: string, description: string | null}} status Of a commit or a deployment.
 * @returns {Progress}
 */
function progressOf({ state, description }) {
  const detail = description || state;
  if (state === "failure" || state === "error") return { state: "failed", detail };
  if (NOT_BUILT.test(detail)) return { state: "skipped", detail };
  return { state: state === "success" ? "ready" : "pending", detail };
}

/**
 * @param {string} site
 * @param {Status | undefined} status That of the finished build.
 * @param {string} detail
 * @returns {Deploy}
 */
function builtWithoutAddress(site, status, detail) {
  return { site, state: "pending", detail, builtAt: Date.parse(status?.created_at ?? "") || Date.now() };
}

/** @param {string | null} link */
function parseNetlifyLog(link) {
  const match = link?.match(/^https:\/\/app\.netlify\.com\/(?:sites|projects)\/([a-z\d-]+)\/deploys\/([\da-f]{24})\b/);
  return { site: match?.[1], id: match?.[2] };
}

/** @param {Status} status */
function netlifySiteOf({ context, target_url: link }) {
  if (context !== "deploy/netlify") return context.match(/^netlify\/([a-z\d-]+)\/deploy-preview$/)?.[1];
  return parseNetlifyLog(link).site ?? link?.match(/--([a-z\d-]+)\.netlify\.app/)?.[1];
}

/**
 * @param {CheckRun[]} runs One deploy's. Its check of redirect rules can fail alone, on a deploy that is live.
 * @returns {Progress}
 */
function progressOfChecks(runs) {
  if (runs.some((run) => run.status !== "completed")) return { state: "pending", detail: "building" };
  const said = runs.map((run) => `${run.conclusion}: ${run.output?.title ?? ""}`);
  const skip = said.find((words) => NOT_BUILT.test(words));
  if (skip) return { state: "skipped", detail: skip };
  const live = runs.some((run) => run.conclusion === "success" || run.conclusion === "neutral");
  return { state: live ? "ready" : "failed", detail: said[0] };
}

/**
 * A successful status links to deploy-preview-N, which serves whichever commit was built last. The permalink is made
 * from the deploy's id, which is in the link to its log: on the earlier, pending status and on the check runs.
 * @param {Status[]} statuses
 * @param {CheckRun[]} checkRuns
 * @returns {Deploy[]}
 */
export function netlifyDeploys(statuses, checkRuns) {
  const runs = checkRuns.map((run) => ({ ...run, log: parseNetlifyLog(run.details_url) }));
  const sites = new Set([...statuses.map(netlifySiteOf), ...runs.map((run) => run.log.site)]);
  return [...sites].flatMap((site) => {
    if (!site) return [];
    const own = statuses.filter((status) => netlifySiteOf(status) === site);
    const logs = [...own.map((status) => parseNetlifyLog(status.target_url)), ...runs.map((run) => run.log)];
    const id = logs.find((log) => log.site === site)?.id;
    const progress = own.length > 0 ? progressOf(own[0]) : progressOfChecks(runs.filter((run) => run.log.id === id));
    const label = `${id}--${site}`;
    /** @type {Deploy} */
    const deploy = { site, ...progress, url: `https://${label}.netlify.app` };
    if (deploy.state !== "ready") return deploy;
    if (!id) return builtWithoutAddress(site, own[0], NETLIFY_GIVES_NO_ID);
    if (label.length > MAX_DNS_LABEL)
      return { site, state: "failed", detail: "the site's name is too long for a permalink" };
    return deploy;
  });
}

/** @param {Deployment} deployment */
function readVercelDeployment({ statuses }) {
  // GitHub marks a deployment inactive when a later one succeeds, but Vercel goes on serving it.
  const status = statuses.find(({ state, description }) => state !== "inactive" || NOT_BUILT.test(description ?? ""));
  const links = [status?.environment_url, status?.target_url];
  return {
    ...progressOf(status ?? { state: "queued", description: null }),
    url: links.find((link) => /^https?:\/\/(?!(www\.)?vercel\.com(\/|$))\S+$/.test(link ?? "")),
  };
}

/**
 * A commit status tells how the build goes, but links to the dashboard. Only the deployment has the preview's URL.
 * @param {Status[]} allStatuses
 * @param {Deployment[]} deployments
 * @returns {Deploy[]}
 */
export function vercelDeploys(allStatuses, deployments) {
  const statuses = allStatuses.filter((status) => /^Vercel( – .+)?$/.test(status.context));
  // "Vercel – shop" and "Preview – shop" lose the project's name when it is the repository's only one.
  const dashboard = statuses.find((status) => status.context === "Vercel")?.target_url;
  const onlySite = dashboard?.match(/^https:\/\/vercel\.com\/[^/]+\/([^/]+)\/\w+$/)?.[1] ?? "vercel";
  /** @param {string} name */
  const siteOf = (name) => name.split(" – ")[1] ?? onlySite;

  const names = [...statuses.map((status) => status.context), ...deployments.map((each) => each.environment)];
  return [...new Set(names.map(siteOf))].map((site) => {
    const status = statuses.find((each) => siteOf(each.context) === site);
    if (status && progressOf(status).state !== "ready") return { site, ...progressOf(status) };
    const deployment = deployments.find((each) => siteOf(each.environment) === site);
    const deploy = deployment && readVercelDeployment(deployment);
    if (deploy && (deploy.state !== "ready" || deploy.url)) return { site, ...deploy };
    return builtWithoutAddress(site, status, VERCEL_GIVES_NO_URL);
  });
}
