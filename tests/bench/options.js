// Parses the benchmark's command line.
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { SITE_KINDS } from './site/server.js';

/** @typedef {ReturnType<typeof parseOptions>} Options */

const TOOLS = ['sitecheck', 'playwright', 'playwright-reuse', 'crawlee'];

export const USAGE = `Usage: scripts/bench [OPTION...] [-- SITECHECK_ARGUMENT...]

Times sitecheck against Playwright and Crawlee on generated sites, and prints a Markdown table.
Needs Linux, Node 20, Python 3 and chromium-headless-shell on PATH.

  --pages N       Pages a site, the home page included (200; for --growth a list, 1000,10000,1000)
  --runs N        Runs of each tool on each site; the median is shown (1)
  --tools LIST    ${TOOLS.join(',')}
  --sites LIST    ${SITE_KINDS.join(',')}
  --latency LIST  Milliseconds before each answer (0,50)
  --bin PATH      The sitecheck to time (a Release build in build/bench)
  --serve         Only serve the sites and print their URLs, until interrupted
  --growth        Run sitecheck alone on a static site of each size in turn, with no latency
  --compare       With --growth: compare each site with a twin, which doubles the time
  --help`;

/**
 * @param {string} option
 * @param {string} text
 * @param {number} least
 */
function wholeNumber(option, text, least) {
  if (/^\d+$/.test(text) && Number(text) >= least) return Number(text);
  throw new Error(`--${option} takes whole numbers from ${least} up, not "${text}"`);
}

/** @param {string} text */
const items = (text) => [...new Set(text.split(',').map((item) => item.trim()))];

/**
 * @param {string} option
 * @param {string} text
 * @param {string[]} known
 */
function choices(option, text, known) {
  const unknown = items(text).find((item) => !known.includes(item));
  if (unknown === undefined) return items(text);
  throw new Error(`--${option} takes ${known.join(', ')}, not "${unknown}"`);
}

/** @param {string[]} args */
export function parseOptions(args) {
  const end = args.includes('--') ? args.indexOf('--') : args.length;
  const { values } = parseArgs({
    args: args.slice(0, end),
    options: {
      pages: { type: 'string' },
      runs: { type: 'string', default: '1' },
      tools: { type: 'string', default: TOOLS.join() },
      sites: { type: 'string', default: SITE_KINDS.join() },
      latency: { type: 'string', default: '0,50' },
      bin: { type: 'string' },
      serve: { type: 'boolean', default: false },
      growth: { type: 'boolean', default: false },
      compare: { type: 'boolean', default: false },
      help: { type: 'boolean', default: false },
    },
  });
  // The small site before and after the large one shows how far the machine drifted meanwhile.
  const pages = values.growth ? (values.pages ?? '1000,10000,1000').split(',') : [values.pages ?? '200'];
  return {
    pages: pages.map((text) => wholeNumber('pages', text, 1)),
    runs: wholeNumber('runs', values.runs, 1),
    tools: choices('tools', values.tools, TOOLS),
    sites: choices('sites', values.sites, SITE_KINDS),
    latenciesMs: items(values.latency).map((text) => wholeNumber('latency', text, 0)),
    bin: resolve(values.bin ?? resolve(import.meta.dirname, '../../build/bench/sitecheck')),
    serve: values.serve,
    growth: values.growth,
    compare: values.compare,
    help: values.help,
    extraArguments: args.slice(end + 1),
  };
}
