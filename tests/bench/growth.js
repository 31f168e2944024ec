// The --growth mode: how sitecheck's time and memory change with the number of pages checked.
import { countRightPages, pageUrl } from './report.js';
import { writeShards } from './shards.js';
import { serveRelease } from './site/server.js';
import { formatMb, markdownTable } from './table.js';
import { TOOLS } from './tools.js';
import { runTrial } from './trial.js';

/**
 * @typedef {import('./options.js').Options} Options
 * @typedef {import('./measure/run.js').Setting} Setting
 * @typedef {import('./measure/run.js').Measurement} Measurement
 */

const SHARDS = 4;

const METHOD = `The browser's memory is its peak PSS in that third of the crawl's time.
Baseline is a one-page check with the crawl's report as --baseline; compare it with one page.
Merge joins that report, cut into ${SHARDS} shards. In brackets is sitecheck's own peak RSS.`;

/**
 * @param {Measurement} crawl
 * @param {number} third From 0 to 2.
 */
function browserPeakMb({ samples, wallS }, third) {
    const within = samples.filter(({ atS }) => Math.floor((atS / wallS) * 3) === third);
    return Math.max(0, ...within.map(({ browserMb }) => browserMb));
}

/** @param {Measurement} measurement */
const formatCost = ({ wallS, ownPeakMb }) => `${wallS.toFixed(2)} s (${formatMb(ownPeakMb)} MB)`;

/**
 * @param {import('./race.js').Release} release
 * @param {number} count How many of its pages are checked. sitecheck chooses which.
 * @param {Options} options
 * @param {Setting} setting
 */
async function measureSite(release, count, options, setting) {
    const { site } = release;
    const { bin, extraArguments } = options;
    const tool = TOOLS[options.tools?.[0] ?? 'sitecheck'];
    /** @param {string[]} args */
    const sitecheck = (...args) => runTrial((out) => [bin, ...args, '--out', out], setting);
    /** @param {string[]} args */
    const check = (...args) => sitecheck('check', site.url, ...args, ...extraArguments);

    const onePage = await check('--max-pages', '1');
    const crawl = await runTrial(
        (out) => [...tool.command({ ...release, options, browser: setting.browser, out, count }), '--all'],
        setting,
    );
    console.error(`${count} pages took ${crawl.wallS.toFixed(1)} s`);
    const baseline = await check('--max-pages', '1', '--baseline', crawl.reportPath);
    const merge = await sitecheck('merge', ...writeShards(crawl.report, SHARDS, setting.folder));
    const urls = new Set(crawl.report.pages.map(({ url }) => url));
    const checked = { ...site, pages: site.pages.filter(({ copy }) => urls.has(pageUrl(site, copy))) };
    return {
        Site: site.kind,
        Pages: `${count}`,
        'Wall (s)': crawl.wallS.toFixed(1),
        'A page (ms)': ((crawl.wallS / count) * 1000).toFixed(1),
        'Peak RSS, own (MB)': formatMb(crawl.ownPeakMb),
        'Browser, first third (MB)': formatMb(browserPeakMb(crawl, 0)),
        'Browser, last third (MB)': formatMb(browserPeakMb(crawl, 2)),
        'Pages right': `${countRightPages(crawl.report, checked, tool)}`,
        'One page': formatCost(onePage),
        Baseline: formatCost(baseline),
        Merge: formatCost(merge),
        'Right after merge': `${countRightPages(merge.report, checked, tool)}`,
    };
}

/**
 * @param {Options} options
 * @param {Setting} setting
 * @returns {Promise<string>} Markdown.
 */
export async function growth(options, setting) {
    const rows = [];
    for (const kind of options.sites) {
        // One site for every size, since the SPA's own router does more work on each page the more routes it has.
        const release = await serveRelease(kind, Math.max(...options.pages), { hub: false }, 0);
        for (const count of options.pages) {
            console.error(`Checking ${count} pages at ${release.site.url}`);
            rows.push(await measureSite(release, count, options, setting));
        }
        release.close();
    }
    return `${markdownTable(rows)}\n\n${METHOD}`;
}
