// Follows the page's lists of records through an action.
import { cellsOf, findLists } from '../collector/lists.js';
import { childrenOf, findBySelector, isElement, isShown, isVisible, selectorOf, tidy } from '../element.js';
import { isRestless } from './restless.js';

/** @typedef {{element: Element, selector: string, tag: string, cells: number, texts: string[]}} Seen */
/** @typedef {{before: string[], after: string[], isGone?: boolean}} ListChange */

const MAX_LISTS = 6;
// Of a longer list, so many at each end are read.
const READ_AT_AN_END = 25;
const MAX_ITEM_CHARS = 200;

/** @type {Seen[]} */
let before = [];
/** @type {Set<Element>} */
let known = new Set();
/** @type {ListChange[] | null} */
let kept = null;

/** @type {(items: Element[]) => string[][]} */
const read = (items) =>
    (items.length > 2 * READ_AT_AN_END
        ? [...items.slice(0, READ_AT_AN_END), ...items.slice(-READ_AT_AN_END)]
        : items
    ).map(cellsOf);

/** @type {(cells: string[]) => string} */
const textOf = (cells) => tidy(cells.join(' '), MAX_ITEM_CHARS) || '?';

/** @type {(list: {element: Element, items: Element[]}) => Seen} */
function see({ element, items }) {
    const rows = read(items);
    const cells = Math.min(...rows.map(({ length }) => length));
    return { element, selector: selectorOf(element), tag: items[0].localName, cells, texts: rows.map(textOf) };
}

/** A feed that grows by itself says nothing of an action. */
const findStillLists = () => findLists().filter(({ element, items }) => !isRestless(element) && !isRestless(items[0]));

export function noteLists() {
    const lists = findStillLists();
    known = new Set(lists.map(({ element }) => element));
    before = lists.slice(0, MAX_LISTS).map(see);
    kept = null;
}

/** @type {(seen: Seen, items: Element[]) => string[]} "Nothing found" may stand in a row, but has fewer cells than a record. */
const recordsAmong = (seen, items) =>
    read(items.filter((item) => item.localName === seen.tag && isShown(item)))
        .filter(({ length }) => length * 2 > seen.cells || (length > 1 && length * 2 === seen.cells))
        .map(textOf);

/** @type {() => ListChange[]} */
function compareLists() {
    const now = findStillLists();
    const fresh = new Set(now.filter(({ element }) => !known.has(element)));
    const changes = before.map((seen) => {
        // A framework may have built the box anew, in its place or in another.
        const box = [seen.element, ...findBySelector(seen.selector)].find((each) => each.isConnected && isShown(each));
        const list = box
            ? now.find(({ element }) => element === box)
            : [...fresh].find(({ items }) => items[0].localName === seen.tag && recordsAmong(seen, items).length > 0);
        if (list) fresh.delete(list);
        const items = list?.items ?? (box ? childrenOf(box).filter(isElement).filter(isVisible) : []);
        return { before: seen.texts, after: recordsAmong(seen, items), isGone: !box && !list };
    });
    return [...changes, ...[...fresh].slice(0, MAX_LISTS).map((list) => ({ before: [], after: see(list).texts }))];
}

/** @type {(changes: ListChange[]) => Element[]} The boxes of the lists that now have other records. */
export const refilledBoxes = (changes) =>
    before
        .filter((_, i) => changes[i].after.filter((text) => !changes[i].before.includes(text)).length > 1)
        .map(({ element }) => element);

/** @type {(changes: ListChange[]) => boolean} */
const anyChanged = (changes) => changes.some((list) => list.before.join() !== list.after.join());

export const hasListChanged = () => kept !== null || anyChanged(compareLists());

/** If a list has changed by now, that is the action's result, whatever its later inputs do. Gives whether one has. */
export function keepListsIfChanged() {
    const changes = kept ?? compareLists();
    if (anyChanged(changes)) kept = changes;
    return kept !== null;
}

/** @type {(mayHaveChanged: boolean) => ListChange[]} */
export const listChanges = (mayHaveChanged) =>
    kept ?? (mayHaveChanged ? compareLists() : before.map(({ texts }) => ({ before: texts, after: texts })));
