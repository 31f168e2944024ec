// Runs the gatherers on a settled page. They report what they see, and judge nothing.
/* exported gather, gatherers, resolveUrl, elementsOf, MAX_URL_CHARS */

/**
 * @typedef {object} Gathering What every gatherer is given.
 * @property {Scan} scan
 * @property {ContentArea} area
 * @property {string | null} content The user's selector for the content area.
 * @property {string[]} barred The selectors of --no-press.
 * @property {boolean} namesLinks Whether what a link is called may say that it acts.
 * @property {boolean} mayWait False where a sandbox keeps timers from firing.
 * @property {<T>(noun: string, items: T[], limit: number) => T[]} limited Cuts a list, and has the report say so.
 * @property {(noun: string, items: {text: string, element: Element}[], limit?: number) => object[]} located
 *     Each text once, with its element's selector: a list of ScElement.
 */

const MAX_LISTED = 200;
const MAX_URL_CHARS = 8000;

/**
 * By the names in gather/gatherers.c. The files in js/gatherers/ fill it.
 * @type {Record<string, (gathering: Gathering) => unknown>}
 */
const gatherers = {};

/** @type {(reference: string | null) => string | null} */
function resolveUrl(reference) {
    try {
        return reference?.trim() ? new URL(reference, document.baseURI).href.slice(0, MAX_URL_CHARS) : null;
    } catch {
        return tidy(reference);
    }
}

/** @type {(scan: Scan, ...tags: string[]) => Element[]} */
const elementsOf = (scan, ...tags) => scan.found.filter(({ tag }) => tags.includes(tag)).map(({ element }) => element);

/** @param {{names: string[], content: string | null, mayWait: boolean, barred: string[], namesLinks: boolean}} options */
async function gather({ names, content, mayWait, barred, namesLinks }) {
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
    // All start in one turn, so that they see one state of the page.
    const found = await Promise.all(names.map(async (name) => [name, await gatherers[name](gathering)]));
    return JSON.stringify({ found: Object.fromEntries(found), clipped });
}
