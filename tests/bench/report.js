// Reads a tool's report and scores it against what was planted.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/**
 * @typedef {object} Report The fields of sitecheck's JSON report that are used here.
 * @property {{url: string, title?: string | null, links?: string[]}[]} pages
 * @property {{rule: string, severity: string, page: string}[]} findings
 */

export const REPORT_NAME = 'site-check-report.json';
const MAX_MISTAKES_SHOWN = 3;

/**
 * @param {string} folder
 * @returns {Report}
 */
export const readReport = (folder) => JSON.parse(readFileSync(join(folder, REPORT_NAME), 'utf8'));

/**
 * @param {import('./site/server.js').Site} site
 * @param {import('./site/pages.js').Copy} copy
 */
export const pageUrl = (site, copy) => new URL(copy.path, site.url).href;

/** @param {(string | null | false)[]} rules */
const describe = (rules) => `[${rules.filter(Boolean).toSorted().join(', ')}]`;

/**
 * Counts the pages that have, notes aside, exactly the findings they should, and their title if the tool reads titles.
 * The first mistakes go to stderr.
 * @param {Report} report
 * @param {import('./site/server.js').Site} site
 * @param {import('./tools.js').Tool} tool
 */
export function countRightPages(report, site, tool) {
    /** @type {Map<string, {title?: string | null, rules: string[]}>} */
    const seen = new Map(report.pages.map(({ url, title }) => [url, { title, rules: [] }]));
    for (const { rule, severity, page } of report.findings) {
        if (severity !== 'info') seen.get(page)?.rules.push(rule);
    }
    const mistakes = site.pages.flatMap(({ copy }) => {
        const page = seen.get(pageUrl(site, copy));
        const actual = page
            ? `${page.title === undefined ? copy.title : page.title} ${describe(page.rules)}`
            : 'no such page';
        const expected = `${copy.title} ${describe(tool.finds(copy))}`;
        return actual === expected ? [] : [`${copy.path}: expected ${expected}, got ${actual}`];
    });
    for (const mistake of mistakes.slice(0, MAX_MISTAKES_SHOWN)) console.error(`  ${mistake}`);
    return site.pages.length - mistakes.length;
}
