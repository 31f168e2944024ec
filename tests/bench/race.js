// The default mode: times every tool on every site, in turns.
import { countRightPages } from './report.js';
import { serveRelease } from './site/server.js';
import { formatMb, markdownTable, median } from './table.js';
import { CONTESTS, TOOLS } from './tools.js';
import { runTrial } from './trial.js';

/**
 * @typedef {import('./options.js').Options} Options
 * @typedef {import('./site/server.js').Site} Site
 * @typedef {{site: Site, production: string}} Release
 * @typedef {import('./measure/run.js').Setting} Setting
 * @typedef {{tool: string, wallS: number, cpuS: number, treeMb: number, ownMb: number,
 *   right: number}} Result
 */

const WARM_UP_PAGES = 2;

/** @type {(tool: string, release: Release, options: Options, setting: Setting) => ReturnType<typeof runTrial>} */
const runTool = (tool, release, options, setting) =>
    runTrial((out) => TOOLS[tool].command({ ...release, options, browser: setting.browser, out }), setting);

/**
 * An untimed run of each tool, so that none pays for reading itself or the browser from disk.
 * @param {string[]} tools
 * @param {Options} options
 * @param {Setting} setting
 */
async function warmUp(tools, options, setting) {
    const release = await serveRelease('static', WARM_UP_PAGES, { hub: true }, 0);
    for (const tool of tools) await runTool(tool, release, options, setting);
    release.close();
}

/**
 * Each round starts with another tool, so that drift on the machine favours none.
 * @param {Release} release
 * @param {string[]} tools
 * @param {Options} options
 * @param {Setting} setting
 */
async function raceOn(release, tools, options, setting) {
    const { site } = release;
    const { runs } = options;
    /** @type {Result[]} */
    const results = [];
    for (let round = 0; round < runs; round++) {
        for (const tool of tools.map((_, at) => tools[(at + round) % tools.length])) {
            const trial = await runTool(tool, release, options, setting);
            const { wallS, cpuS, ownPeakMb, samples } = trial;
            const label = `${site.kind}, ${site.latencyMs} ms, run ${round + 1}/${runs}`;
            console.error(`${label}: ${tool} took ${wallS.toFixed(1)} s`);
            const treeMb = Math.max(0, ...samples.map(({ ownMb, browserMb }) => ownMb + browserMb));
            const right = countRightPages(trial.report, site, TOOLS[tool]);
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
    const values = (tool, field) => results.filter((result) => result.tool === tool).map((result) => result[field]);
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
    const tables = [];
    for (const contest of options.work.map((name) => CONTESTS[name])) {
        const tools = options.tools ?? contest.tools;
        await warmUp(tools, options, setting);
        const rows = [];
        for (const kind of options.sites) {
            for (const latencyMs of options.latenciesMs) {
                const release = await serveRelease(
                    kind,
                    options.pages[0] ?? contest.pages,
                    { hub: true, changed: contest.changed },
                    latencyMs,
                );
                rows.push(...rowsFor(release.site, tools, await raceOn(release, tools, options, setting)));
                release.close();
            }
        }
        tables.push(markdownTable(rows));
    }
    return [...tables, `Runs: ${options.runs}. Figures are medians; pages right is the worst run's.`].join('\n\n');
}
