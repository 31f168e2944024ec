// The tools that can be timed, and the contests between them.
import { join } from 'node:path';

/**
 * @typedef {import('./site/pages.js').Copy} Copy
 *
 * @typedef {object} Entry What a tool is run on.
 * @property {import('./site/server.js').Site} site
 * @property {string} production The address of the site as it was before its changed pages.
 * @property {import('./options.js').Options} options
 * @property {string} browser
 * @property {string} out
 * @property {number} [count] How many pages sitecheck checks, if not all.
 *
 * @typedef {object} Tool
 * @property {(entry: Entry) => string[]} command
 * @property {(copy: Copy) => (string | null | false)[]} finds The rules that it should report on that page.
 */

/** @type {Tool['finds']} */
const planted = ({ fault }) => [fault];

/** @type {Tool['finds']} */
const plantedAndChanged = ({ fault, changed }) => [fault, changed && 'look/text-invisible'];

/**
 * @param {(entry: Entry) => string[]} argumentsFor
 * @param {Tool['finds']} finds
 * @param {'bin' | 'against'} program
 * @returns {Tool}
 */
const sitecheck = (argumentsFor, finds = planted, program = 'bin') => ({
    finds,
    command: (entry) => {
        const { options, site, out, count = site.pages.length } = entry;
        return [
            options[program],
            ...argumentsFor(entry),
            '--max-pages',
            `${count}`,
            '--out',
            out,
            ...options.extraArguments,
        ];
    },
});

/** @type {(name: string, finds?: Tool['finds']) => Tool} */
const rival = (name, finds = planted) => ({
    finds,
    command: ({ site, production, browser, out }) => {
        /** @type {import('./rivals/job.js').Job} */
        const job = {
            url: site.url,
            production,
            paths: site.pages.map(({ copy }) => copy.path),
            waitUntil: site.kind === 'spa' ? 'networkidle' : 'load',
            browser,
            out,
        };
        return [process.execPath, join(import.meta.dirname, 'rivals', `${name}.js`), JSON.stringify(job)];
    },
});

/** @type {Record<string, Tool>} */
export const TOOLS = {
    sitecheck: sitecheck(({ site }) => ['check', site.url]),
    'other-build': sitecheck(({ site }) => ['check', site.url], planted, 'against'),
    playwright: rival('playwright'),
    'playwright-reuse': rival('playwright-reuse'),
    crawlee: rival('crawlee'),
    compare: sitecheck(({ site, production }) => ['check', site.url, '--compare', production]),
    gate: sitecheck(({ site, production }) => ['gate', site.url, production], plantedAndChanged),
    'gate-without-press': sitecheck(
        ({ site, production }) => ['gate', site.url, production, '--without', 'press'],
        plantedAndChanged,
    ),
    backstop: rival('backstop', ({ changed }) => [changed && 'differs']),
    a11y: sitecheck(({ site }) => ['check', site.url, '--with', 'a11y']),
    'pa11y-ci': rival('pa11y-ci', ({ fault }) => [fault === 'a11y/alt-missing' && 'image-alt']),
};

/**
 * Times are given as multiples of the first tool's.
 * @type {Record<string, {tools: string[], pages: number, changed: number}>}
 */
export const CONTESTS = {
    check: { tools: ['sitecheck', 'playwright', 'playwright-reuse', 'crawlee'], pages: 200, changed: 0 },
    look: { tools: ['gate-without-press', 'backstop'], pages: 100, changed: 5 },
    gate: { tools: ['compare', 'gate'], pages: 100, changed: 5 },
    a11y: { tools: ['a11y', 'pa11y-ci'], pages: 100, changed: 0 },
};
