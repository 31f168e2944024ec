// Runs the gatherers on a settled page. They report what they see, and judge nothing.
import { scanDocument } from '../collector/scan.js';
import { MAX_LISTED, withSelector } from './common.js';
import { contentAreas, findContentArea } from './content.js';
/** @import { Gathering } from './common.js' */
import * as all from './all.js';

/** The crawl needs these, whatever the rules are. */
const ALWAYS = ['head', 'view', 'content', 'links', 'overlay'];

/** @param {{names: string[], content: string | null, mayWait: boolean, barred: string[], namesLinks: boolean, isLaterState: boolean}} options */
export async function gather({ names, isLaterState, ...options }) {
    // A selector of the user's that is not valid is to fail the page, and not just one gatherer.
    for (const selector of options.barred) document.querySelector(selector);
    const scan = scanDocument(contentAreas(options.content).join());
    /** @type {string[]} */
    const clipped = [];

    /** @type {Gathering['limited']} */
    const limited = (noun, items, limit) => {
        if (items.length > limit) clipped.push(`${limit} ${noun}`);
        return items.slice(0, limit);
    };
    /** @type {Gathering['located']} */
    const located = (noun, items, limit = MAX_LISTED) => {
        const seen = new Set();
        const distinct = items.filter(({ text }) => !seen.has(text) && seen.add(text));
        return limited(noun, distinct, limit).map(withSelector);
    };

    const gathering = { ...options, scan, area: findContentArea(scan, options.content), limited, located };
    /** @type {Record<string, unknown>} */
    const found = {};
    /** @type {{name: string, error: string}[]} */
    const thrown = [];
    const run = async (/** @type {string} */ name) => (found[name] = await Reflect.get(all, name)(gathering));
    // Rules also read sections that are no gatherer's.
    const chosen = new Set([...ALWAYS, ...names.filter((name) => name in all)]);
    // Charts are compared only as the page loads, and reading one may mean waiting for it.
    if (isLaterState) chosen.delete('charts');
    // All start in one turn, so that they see one state of the page. One that throws loses only its own fact.
    await Promise.all([...chosen].map((name) => run(name).catch((error) => thrown.push({ name, error: `${error}` }))));
    return { found, thrown, clipped };
}
