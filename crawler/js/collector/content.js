// Finds the content area, and describes its text and structure.
/* exported describeContent, findLeaks, CONTENT_AREAS */

const CONTENT_AREAS = ['main', '[role=main]', 'article', '.content'];
const FAIR_SHARE = 0.25;
const KEPT_TEXT_CHARS = 4000;
const MAX_BLOCKS = 20000;
const MAX_BLOCK_CHARS = 20000;
const MAX_CLASSES = 2000;
const LEAK = /\{%[^]{1,200}?%\}|\[object Object\]/g;

/** @type {(scan: Scan, area: Area) => Block[]} */
const blocksOf = (scan, area) => scan.blocks.slice(area.start, area.end).filter((block) => !block.place.navigation);

/** @type {(scan: Scan, selector: string | null) => Area & {selector: string}} */
function findContentArea(scan, selector) {
    const before = [0];
    for (const block of scan.blocks) before.push(before[before.length - 1] + (block.place.navigation ? 0 : block.text.trim().length));
    const size = (/** @type {Area} */ area) => before[area.end] - before[area.start];
    const whole = { element: document.body ?? document.documentElement, start: 0, end: scan.blocks.length };
    for (const candidate of selector === null ? CONTENT_AREAS : [selector, ...CONTENT_AREAS]) {
        const [largest] = scan.areas.filter((area) => area.element.matches(candidate)).sort((a, b) => size(b) - size(a));
        if (largest && (candidate === selector || size(largest) >= FAIR_SHARE * size(whole)))
            return { ...largest, selector: candidate };
    }
    return { ...whole, selector: 'body' };
}

/** @type {(block: Block) => boolean} */
function leadsElsewhere({ element }) {
    const link = element.closest('a') ?? element.querySelector('a');
    return link !== null && link.pathname !== location.pathname;
}

/** @type {(scan: Scan, area: Area & {selector: string}, inside: Set<Block>) => object} */
function outlineOf(scan, { element, selector }, inside) {
    const blocks = scan.blocks.filter((block) => !block.place.navigation);
    const classes = new Set();
    let wrappers = 0;
    someElement(element, (inner, tag) => {
        if (tag === 'nav') return null;
        if (tag === 'div' || tag === 'section' || tag === 'article') wrappers++;
        if (classes.size < MAX_CLASSES) for (const name of inner.classList) classes.add(name);
        // The classes within a code block follow its highlighter and its text.
        return tag === 'pre' || tag === 'svg' ? null : false;
    });
    return {
        selector,
        classes: [...classes],
        wrappers,
        clipped: blocks.length > MAX_BLOCKS,
        blocks: blocks.slice(0, MAX_BLOCKS).map((block) => ({
            kind: block.kind,
            text: tidy(block.text.replaceAll('\u200b', ''), MAX_BLOCK_CHARS),
            level: block.kind === 'text' ? block.place.heading : 0,
            within: block.place.within,
            inside: inside.has(block),
            teaser: block.place.heading > 0 && leadsElsewhere(block),
        })),
    };
}

/** @type {(scan: Scan, selector: string | null, withOutline: boolean) => object} */
function describeContent(scan, selector, withOutline) {
    const area = findContentArea(scan, selector);
    const blocks = blocksOf(scan, area);
    const text = blocks.map((block) => block.text).join(' ').replace(/\s+/g, ' ').trim();
    const half = KEPT_TEXT_CHARS / 2;
    const fields = scan.found.filter(({ element, place }) => place.shown && element instanceof HTMLInputElement);
    return {
        text: text.length > KEPT_TEXT_CHARS ? text.slice(0, half) + text.slice(-half) : text,
        length: text.length,
        structures: blocks.filter((block) => block.kind !== 'text').length,
        matched: area.selector === selector,
        asksPassword: fields.some(({ element }) => attribute(element, 'type')?.toLowerCase() === 'password'),
        outline: withOutline ? outlineOf(scan, area, new Set(blocks)) : null,
    };
}

/** @type {(scan: Scan) => {text: string, element: Element}[]} */
const findLeaks = (scan) =>
    scan.blocks.flatMap(({ prose, element }) =>
        (prose.match(LEAK) ?? []).map((text) => ({ text: tidy(text), element })),
    );
