// Finds the content area, and describes what it shows.
import { askHook } from '../collector/ask_hook.js';
import { isDrawn, readEmptyArea } from '../collector/drawn.js';
import { isLoadingView, linesToRead, readView, requestAnsweredBy } from '../collector/view.js';
import { INLINE, isHtml, keptForThisTurn, parentOf, someShown, tidy } from '../element.js';
import { hashOf } from '../text.js';
/** @import { Area, Block, Scan } from '../collector/scan.js' */
/** @import { Gatherer } from './common.js' */

/** @typedef {Area & {selector: string}} ContentArea */

const CONTENT_AREAS = ['main', '[role=main]', 'article', '.content'];
const FAIR_SHARE = 0.25;
const KEPT_TEXT_CHARS = 4000;

/** @type {(chosen: string | null) => string[]} The selectors to try, the user's first. */
export const contentAreas = (chosen) => (chosen === null ? CONTENT_AREAS : [chosen, ...CONTENT_AREAS]);

/** @type {(scan: Scan, area: Area) => Block[]} */
const blocksOf = (scan, area) => scan.blocks.slice(area.start, area.end).filter((block) => !block.place.navigation);

/** @type {(scan: Scan, selector: string | null) => ContentArea} */
export function findContentArea(scan, selector) {
    const before = [0];
    for (const block of scan.blocks)
        before.push(before[before.length - 1] + (block.place.navigation ? 0 : block.text.trim().length));
    const size = (/** @type {Area} */ area) => before[area.end] - before[area.start];
    const whole = { element: document.body ?? document.documentElement, start: 0, end: scan.blocks.length };
    for (const candidate of contentAreas(selector)) {
        const [largest] = scan.areas
            .filter((area) => area.element.matches(candidate))
            .sort((a, b) => size(b) - size(a));
        if (largest && (candidate === selector || size(largest) >= FAIR_SHARE * size(whole)))
            return { ...largest, selector: candidate };
    }
    return { ...whole, selector: 'body' };
}

/**
 * A form that takes a password twice, or a new one and no name, sets it and signs nobody in.
 * @type {(fields: HTMLInputElement[]) => boolean}
 */
const asksPassword = (fields) =>
    fields.some((field) => {
        if (field.type !== 'password') return false;
        const others = fields.filter((other) => other !== field && other.form === field.form);
        const isNew = /(?<![a-z])new/i.test(`${field.autocomplete} ${field.name} ${field.id}`);
        const hasName = others.some(({ type }) => type === 'text' || type === 'email');
        // Without forms, a sign-in and a sign-up cannot be told apart.
        const repeats = others.some(({ type }) => type === 'password') && (field.form !== null || !hasName);
        return !repeats && (hasName || !isNew);
    });

/** @type {Gatherer} */
export const content = ({ scan, area, content }) => {
    const blocks = blocksOf(scan, area);
    const joined = blocks.map((block) => block.text).join(' ');
    const text = tidy(joined, Infinity);
    const half = KEPT_TEXT_CHARS / 2;
    const fields = scan.found.flatMap(({ element, place }) =>
        place.shown && !place.framed && element instanceof HTMLInputElement ? [element] : [],
    );
    return {
        drawn: isDrawn(),
        text: text.length > KEPT_TEXT_CHARS ? text.slice(0, half) + text.slice(-half) : text,
        length: text.length,
        structures: blocks.filter((block) => block.kind !== 'text').length,
        matched: area.selector === content,
        asksPassword: asksPassword(fields),
    };
};

/** @type {Gatherer} For telling a working page from a spinner or an error message. */
export const view = ({ area, content }) => {
    const isChosen = area.selector === content;
    const isOwnArea = area.selector !== 'body' && (isChosen || !area.element.closest('main'));
    const view = readView(isOwnArea ? area.element : undefined);
    const lines = linesToRead(view).map(({ text }) => text);
    return {
        lines: view.full ? null : lines.join('\n'),
        prose: view.prose,
        controls: view.controls,
        fields: view.fields.length,
        loading: isLoadingView(view),
        vacancy: readEmptyArea(isChosen ? area.element : undefined),
        answers: requestAnsweredBy(view),
        routing: askHook('routing'),
    };
};

export const MAX_BLOCKS = 20000;
const MAX_BLOCK_CHARS = 20000;
const MAX_CLASSES = 2000;

/** @type {(block: Block) => boolean} */
function leadsElsewhere({ element }) {
    const link = element.closest('a') ?? element.querySelector('a');
    return link !== null && link.pathname !== element.ownerDocument.location.pathname;
}

/** @type {(element: Element) => {source?: string, label?: string}} */
function fileOf(element) {
    const source = tidy(element.getAttribute('src'), 300);
    return source ? { source, label: tidy(element.getAttribute('alt') ?? element.getAttribute('title'), 100) } : {};
}

/** @type {(element: Element) => boolean} Whether its address or its sandbox gives it another origin, and lets it work. */
function isForeignFrame(element) {
    if (!isHtml(element, 'iframe') || element.contentDocument) return false;
    const isElsewhere = element.src.startsWith('http') && !element.src.startsWith(`${location.origin}/`);
    return isElsewhere || (element.sandbox.contains('allow-scripts') && !element.sandbox.contains('allow-same-origin'));
}

const LIST_ITEM = 'tr, li, [role=row], [role=listitem]';

/**
 * Its tag and first class. That of a row is left out, since rows differ in classes for stripes and states.
 * @type {(element: Element) => string}
 */
const templateNameOf = (element) =>
    element.matches(LIST_ITEM)
        ? element.localName
        : `${element.localName}.${element.classList[0] ?? ''}`.replace(/\d+/g, '');

/** @type {(element: Element) => boolean} */
const isListItem = (element) =>
    element.matches(LIST_ITEM) ||
    (element.childElementCount > 0 &&
        !/^(p|pre|h[1-6])$/.test(element.localName) &&
        (element.classList.length > 0 || element.localName === 'article') &&
        [element.previousElementSibling, element.nextElementSibling].some(
            (sibling) => sibling && templateNameOf(sibling) === templateNameOf(element),
        ));

/**
 * Makes a function that gives a hash of the tags and classes from the content area down to an element, and whether
 * any element on that path is an item of a list.
 * @param {Element} area
 */
function shapeFinder(area) {
    /** @type {(element: Element) => {shape: number, listed: boolean}} */
    const find = keptForThisTurn((element) => {
        if (element === area) return { shape: 0, listed: false };
        const outer = find(parentOf(element) ?? area);
        // A link or a badge around the words leaves it the same cell.
        const shape = hashOf(INLINE.has(element.localName) ? '' : templateNameOf(element), outer.shape);
        return { shape, listed: outer.listed || isListItem(element) };
    });
    return find;
}

const CLOSED_CONTROL = '[aria-expanded=false], [role=tab][aria-selected=false]';

/** @type {Gatherer} The text and structure of the page as a list of blocks, for comparing two versions of it. */
export const outline = ({ scan, area }) => {
    const { element, selector } = area;
    const inside = new Set(blocksOf(scan, area));
    const blocks = scan.blocks.filter((block) => !block.place.navigation);
    // Some accordions and tabs make a panel only when it is opened. Where others are there, an empty one is a loss.
    const hasPanels = blocks.some(({ kind, place }) => kind === 'text' && place.folded && !place.shown);
    const findShape = shapeFinder(element);
    const classes = new Set();
    let wrappers = 0;
    someShown(element, (inner, tag) => {
        if (tag === 'nav') return null;
        if (tag === 'div' || tag === 'section' || tag === 'article') wrappers++;
        if (classes.size < MAX_CLASSES)
            for (const name of inner.getAttribute('class')?.match(/\S+/g) ?? []) classes.add(name);
        // The classes within a code block follow its highlighter and its text.
        return tag === 'pre' || tag === 'svg' ? null : false;
    });
    return {
        selector,
        classes: [...classes],
        wrappers,
        clipped:
            blocks.length > MAX_BLOCKS ||
            blocks.some(({ text }) => tidy(text, MAX_BLOCK_CHARS + 1).length > MAX_BLOCK_CHARS),
        blocks: blocks.slice(0, MAX_BLOCKS).map((block) => ({
            kind: block.kind,
            text: tidy(block.text.replaceAll('\u200b', ''), MAX_BLOCK_CHARS),
            level: block.kind === 'text' ? block.place.heading : 0,
            within: block.place.within,
            inside: inside.has(block),
            framed: block.place.framed || undefined,
            foreign: (block.kind === 'frame' && isForeignFrame(block.element)) || undefined,
            teaser: block.place.heading > 0 && leadsElsewhere(block),
            closed: !hasPanels && block.element.closest(CLOSED_CONTROL) !== null,
            ...findShape(block.element),
            ...(block.kind === 'text' ? {} : fileOf(block.element)),
        })),
    };
};
