// The default mode: times every tool on every site, in turns.
import { join } from 'node:path';
import { countRightPages } from './report.js';
import { generatePages } from './site/pages.js';
import { serveSite } from './site/server.js';
import { formatMb, markdownTable, median } from './table.js';
import { runTrial } from './trial.js';

/**
 * @typedef {import('./options.js').Options} Options
 * @typedef {import('./site/server.js').Site} Site
 * @typedef {import('./measure/run.js').Setting} Setting
 * @typedef {{tool: string, wallS: number, cpuS: number, treeMb: number, ownMb: number,
 *   right: number}} Result
 */

const WARM_UP_PAGES = 2;

/**
 * @param {string} tool
 * @param {Site} site
 * @param {Options} options
 * @param {Setting} setting
 */
function runTool(tool, { url, kind, pages }, { bin, extraArguments }, setting) {
  return runTrial((out) => {
    if (tool === 'sitecheck') {
      return [bin, 'check', url, '--max-pages', `${pages.length}`, '--out', out, ...extraArguments];
    }
    const waitUntil = kind === 'spa' ? 'networkidle' : 'load';
    /** @type {import('./rivals/job.js').Job} */
    const job = { url, maxPages: pages.length, waitUntil, browser: setting.browser, out };
    const script = join(import.meta.dirname, 'rivals', `${tool}.js`);
    return [process.execPath, script, JSON.stringify(job)];
  }, setting);
}

/**
 * An untimed run of each tool, so that none pays for reading itself or the browser from disk.
 * @param {Options} options
 * @param {Setting} setting
 */
async function warmUp(options, setting) {
  const site = await serveSite('static', generatePages(WARM_UP_PAGES, { hub: true }), 0);
  for (const tool of options.tools) await runTool(tool, site, options, setting);
  site.close();
}

/**
 * Each round starts with another tool, so that drift on the machine favours none.
 * @param {Site} site
 * @param {Options} options
 * @param {Setting} setting
 */
async function raceOn(site, options, setting) {
  const { tools, runs } = options;
  /** @type {Result[]} */
  const results = [];
  for (let round = 0; round < runs; round++) {
    for (const tool of tools.map((_, at) => tools[(at + round) % tools.length])) {
      const trial = await runTool(tool, site, options, setting);
      const { wallS, cpuS, ownPeakMb, samples } = trial;
      const label = `${site.kind}, ${site.latencyMs} ms, run ${round + 1}/${runs}`;
      console.error(`${label}: ${tool} took ${wallS.toFixed(1)} s`);
      const treeMb = Math.max(0, ...samples.map(({ ownMb, browserMb }) => ownMb + browserMb));
      const right = countRightPages(trial.report, site);
      results.push({ tool, wallS, cpuS, treeMb, ownMb: ownPeakMb, right });
    }
  }
  return results;
}

/**
 * @param {Site} site
 * @param {string[]} tools
 * @param {Result[]} results
 */
function rowsFor(site, tools, results) {
  /** @type {(tool: string, field: Exclude<keyof Result, 'tool'>) => number[]} */
  const values = (tool, field) =>
    results.filter((result) => result.tool === tool).map((result) => result[field]);
  const firstWallS = median(values(tools[0], 'wallS'));
  return tools.map((tool) => ({
    Site: site.kind,
    Latency: `${site.latencyMs} ms`,
    Tool: tool,
    'Wall (s)': median(values(tool, 'wallS')).toFixed(1),
    [`Wall / ${tools[0]}`]: (median(values(tool, 'wallS')) / firstWallS).toFixed(2),
    'CPU (s)': median(values(tool, 'cpuS')).toFixed(1),
    'Peak PSS, all (MB)': formatMb(median(values(tool, 'treeMb'))),
    'Peak RSS, own (MB)': formatMb(median(values(tool, 'ownMb'))),
    'Pages right': `${Math.min(...values(tool, 'right'))} / ${site.pages.length}`,
  }));
}

/**
 * @param {Options} options
 * @param {Setting} setting
 * @returns {Promise<string>} Markdown.
 */
export async function race(options, setting) {
  await warmUp(options, setting);
  const pages = generatePages(options.pages[0], { hub: true });
  const rows = [];
  for (const kind of options.sites) {
    for (const latencyMs of options.latenciesMs) {
      const site = await serveSite(kind, pages, latencyMs);
      rows.push(...rowsFor(site, options.tools, await raceOn(site, options, setting)));
      site.close();
    }
  }
  const method = `Runs: ${options.runs}. Figures are medians; pages right is the worst run's.`;
  return `${markdownTable(rows)}\n\n${method}`;
}
