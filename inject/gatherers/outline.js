// The text and structure of the page as a list of blocks, for comparing two versions of it.
import { INLINE, attribute, parentOf, tagOf } from '../element/tree.js';
import { someShown } from '../element/visibility.js';
import { hashOf, tidy } from '../text.js';
import { blocksOf } from './content.js';
/** @import { Block } from '../collector/scan.js' */
/** @import { Gatherer } from './common.js' */

export const MAX_BLOCKS = 20000;
const MAX_BLOCK_CHARS = 20000;
const MAX_CLASSES = 2000;

/** @type {(block: Block) => boolean} */
function leadsElsewhere({ element }) {
    const link = element.closest('a') ?? element.querySelector('a');
    return link !== null && link.pathname !== location.pathname;
}

/** @type {(element: Element) => {source?: string, label?: string}} */
function fileOf(element) {
    const source = tidy(attribute(element, 'src'), 300);
    return source ? { source, label: tidy(attribute(element, 'alt') ?? attribute(element, 'title'), 100) } : {};
}

const LIST_ITEM = 'tr, li, [role=row], [role=listitem]';

/**
 * Its tag and first class. That of a row is left out, since rows differ in classes for stripes and states.
 * @type {(element: Element) => string}
 */
const templateNameOf = (element) =>
    element.matches(LIST_ITEM) ? tagOf(element) : `${tagOf(element)}.${element.classList[0] ?? ''}`.replace(/\d+/g, '');

/** @type {(element: Element) => boolean} */
const isListItem = (element) =>
    element.matches(LIST_ITEM) ||
    (element.childElementCount > 0 &&
        !/^(p|pre|h[1-6])$/.test(tagOf(element)) &&
        (element.classList.length > 0 || tagOf(element) === 'article') &&
        [element.previousElementSibling, element.nextElementSibling].some(
            (sibling) => sibling && templateNameOf(sibling) === templateNameOf(element),
        ));

/**
 * Makes a function that gives a hash of the tags and classes from the content area down to an element, and whether
 * any element on that path is an item of a list.
 * @type {(area: Element) => (element: Element | null) => {shape: number, listed: boolean}}
 */
function shapeFinder(area) {
    const known = new Map();
    /** @type {ReturnType<typeof shapeFinder>} */
    const find = (element) => {
        if (!element || element === area) return { shape: 0, listed: false };
        if (!known.has(element)) {
            const outer = find(parentOf(element));
            // A link or a badge around the words leaves it the same cell.
            const shape = hashOf(INLINE.has(tagOf(element)) ? '' : templateNameOf(element), outer.shape);
            known.set(element, { shape, listed: outer.listed || isListItem(element) });
        }
        return known.get(element);
    };
    return find;
}

const CLOSED_CONTROL = '[aria-expanded=false], [role=tab][aria-selected=false]';

/** @type {Gatherer} */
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
            for (const name of attribute(inner, 'class')?.match(/\S+/g) ?? []) classes.add(name);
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
            teaser: block.place.heading > 0 && leadsElsewhere(block),
            closed: !hasPanels && block.element.closest(CLOSED_CONTROL) !== null,
            ...findShape(block.element),
            ...(block.kind === 'text' ? {} : fileOf(block.element)),
        })),
    };
};
