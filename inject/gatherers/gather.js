// Runs the gatherers on a settled page. They report what they see, and judge nothing.
import { scanDocument } from '../collector/scan.js';
import { selectorOf } from '../element/selector.js';
import { MAX_LISTED } from './common.js';
import { CONTENT_AREAS, findContentArea } from './content.js';
/** @import { Gathering } from './common.js' */
import * as all from './all.js';

/** The crawl needs these, whatever the rules are. */
const ALWAYS = ['head', 'view', 'content', 'links', 'overlay'];

/** @param {{names: string[], content: string | null, mayWait: boolean, barred: string[], namesLinks: boolean}} options */
export async function gather({ names, content, mayWait, barred, namesLinks }) {
    // A selector of the user's that is not valid is to fail the page, and not just one gatherer.
    for (const selector of barred) document.querySelector(selector);
    const scan = scanDocument([...(content === null ? [] : [content]), ...CONTENT_AREAS].join());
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
        return limited(noun, distinct, limit).map(({ text, element }) => ({ text, selector: selectorOf(element) }));
    };

    const gathering = {
        scan,
        area: findContentArea(scan, content),
        content,
        mayWait,
        barred,
        namesLinks,
        limited,
        located,
    };
    /** @type {Record<string, unknown>} */
    const found = {};
    /** @type {{name: string, error: string}[]} */
    const thrown = [];
    const run = async (/** @type {string} */ name) => (found[name] = await Reflect.get(all, name)(gathering));
    // Rules also read sections that are no gatherer's.
    const chosen = new Set([...ALWAYS, ...names.filter((name) => name in all)]);
    // All start in one turn, so that they see one state of the page. One that throws loses only its own fact.
    await Promise.all([...chosen].map((name) => run(name).catch((error) => thrown.push({ name, error: `${error}` }))));
    return { found, thrown, clipped };
}
