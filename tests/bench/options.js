// Parses the benchmark's command line.
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { SITE_KINDS } from './site/server.js';
import { CONTESTS, TOOLS } from './tools.js';

/** @typedef {ReturnType<typeof parseOptions>} Options */

export const USAGE = `Usage: scripts/bench [OPTION...] [-- SITECHECK_ARGUMENT...]

Times sitecheck against other tools on generated sites, and prints a Markdown table.
Needs Linux, Node 20, Python 3 and chromium-headless-shell on PATH.
For gate on real sites, see scripts/bench --real --help; for watch, scripts/bench --watch --help.

  --work LIST     The contests (check):
${Object.entries(CONTESTS)
    .map(([name, { tools, pages }]) => `                    ${name.padEnd(6)} ${tools.join(', ')}; ${pages} pages`)
    .join('\n')}
  --tools LIST    In place of a contest's own
  --pages N       Likewise; the home page counts. For --growth a list (1000,10000,1000)
  --runs N        Runs of each tool on each site; the median is shown (1)
  --sites LIST    ${SITE_KINDS.join(',')}
  --latency LIST  Milliseconds before each answer (0,50)
  --bin PATH      The sitecheck to time (a Release build in build/bench)
  --against PATH  Another sitecheck, which is the tool other-build
  --serve         Only serve the sites and print their URLs, until interrupted
  --growth        Run sitecheck alone on one large site, for each count of --pages in turn, with no latency
                  Its tool is sitecheck, or the one that --tools names, such as compare or gate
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
            work: { type: 'string', default: 'check' },
            tools: { type: 'string' },
            sites: { type: 'string', default: SITE_KINDS.join() },
            latency: { type: 'string', default: '0,50' },
            bin: { type: 'string' },
            against: { type: 'string', default: 'sitecheck' },
            serve: { type: 'boolean', default: false },
            growth: { type: 'boolean', default: false },
            help: { type: 'boolean', default: false },
        },
    });
    // The small site before and after the large one shows how far the machine drifted meanwhile.
    const pages = (values.pages ?? (values.growth ? '1000,10000,1000' : null))?.split(',') ?? [];
    return {
        pages: pages.map((text) => wholeNumber('pages', text, 1)),
        runs: wholeNumber('runs', values.runs, 1),
        work: choices('work', values.work, Object.keys(CONTESTS)),
        tools: values.tools === undefined ? undefined : choices('tools', values.tools, Object.keys(TOOLS)),
        sites: choices('sites', values.sites, SITE_KINDS),
        latenciesMs: items(values.latency).map((text) => wholeNumber('latency', text, 0)),
        bin: resolve(values.bin ?? resolve(import.meta.dirname, '../../build/bench/sitecheck')),
        against: resolve(values.against),
        serve: values.serve,
        growth: values.growth,
        help: values.help,
        extraArguments: args.slice(end + 1),
    };
}
