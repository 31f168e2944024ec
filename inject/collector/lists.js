// Finds the lists of records in a page's own content: tables, lists, and runs of like siblings such as cards.
//
// One walk sums up each element from its children. An element's children are a list if their markup says so, or if
// they are built alike. Classes are not compared, since they differ for stripes and states. Lists nest, and then one
// of them holds the records: a card wins over its fields and tags, and a table over the panels that it stands among.
import { childrenOf, controlsOfKind, isElement, isShown, isSkipped, isText, isWording } from '../element.js';
import { INLINE, tidy, walkInSight } from '../element.js';
import { hashOf } from '../text.js';
import { AROUND_CONTENT } from './drawn.js';

/**
 * @typedef {{element: Element, items: Element[]}} List
 * @typedef {{element: Element, parts: Part[], isDeclared: boolean}} Run
 * @typedef {object} Part What is in sight of an element, with all that is in it.
 * @property {Element} element
 * @property {string} tag
 * @property {boolean} isInline
 * @property {number} texts
 * @property {number} chars
 * @property {number} pictures
 * @property {number} fields
 * @property {number} buttonChars
 * @property {Set<number>} shape The paths of tags that lead to its texts and pictures.
 * @property {Run[]} runs
 */

const NO_RECORDS =
    'select, svg, pre, thead, tfoot, [role=menu], [role=menubar], [role=tablist], [role=toolbar], [role=radiogroup],' +
    ':is(ul, ol):is([class*=pagina i], [class*=pager i], [class*=breadcrumb i], .nav, .navbar-nav, .menu, .tabs)';
const DECLARED_ITEM = 'tr, li, dd, [role=row], [role=listitem], [role=option]';
const CELL = 'td, th, [role=cell], [role=gridcell], [role=rowheader], [role=columnheader]';
const HEADER_CELL = 'th:not([scope=row]), [role=columnheader]';
const NO_ITEM = /^(p|h[1-6]|td|th|dt|label|button|form|fieldset|table|tbody|ul|ol|dl|main|header|footer)$/;
const BUTTON = controlsOfKind('button', 'opener');
const FIELD = `:is(${controlsOfKind('field')}):not(${controlsOfKind('toggle')})`;
// Measuring each word of a long, marked-up text is slow, and it holds no records.
const RUNNING_TEXT = /^(p|code)$/;
const MAX_MARKS_IN_TEXT = 200;
const MAX_SHAPE_PATHS = 24;
const MAX_CELL_CHARS = 200;
// A field has a label and a value. A record has more.
const MIN_RECORD_TEXTS = 3;

/** @type {(parts: Part[], count: (part: Part) => number) => number} */
const sum = (parts, count) => parts.reduce((total, part) => total + count(part), 0);

/** @type {(element: Element) => Element[]} */
const elementsIn = (element) => childrenOf(element).filter(isElement);

/** @type {(row: Element) => boolean} */
export function isHeaderRow(row) {
    const cells = elementsIn(row).filter((cell) => cell.matches(CELL));
    return cells.some((cell) => cell.matches(HEADER_CELL)) && cells.every((cell) => cell.matches(`th, ${HEADER_CELL}`));
}

/** @type {(a: Part, b: Part) => boolean} */
function areAlike(a, b) {
    const shared = [...a.shape].filter((path) => b.shape.has(path)).length;
    return a.tag === b.tag && shared * 2 > Math.max(a.shape.size, b.shape.size);
}

/** @type {(parts: Part[]) => Part[]} The largest group of siblings that are built alike. */
function likeSiblings(parts) {
    /** @type {Part[][]} */
    const groups = [];
    for (const part of parts) {
        if (part.isInline || NO_ITEM.test(part.tag) || part.element.matches(CELL)) continue;
        const group = groups.slice(-4).find(([first]) => areAlike(first, part));
        if (group) group.push(part);
        else groups.push([part]);
    }
    return groups.reduce((largest, group) => (group.length > largest.length ? group : largest), []);
}

/** @type {(part: Part) => boolean} A button is none, nor is a form's field with its label and hint. */
const mayBeRecord = ({ element, texts, chars, pictures, fields, buttonChars }) =>
    (chars > buttonChars || pictures > 0 || texts >= MIN_RECORD_TEXTS || element.matches(DECLARED_ITEM)) &&
    (fields === 0 || texts > MIN_RECORD_TEXTS || element.matches('tr, [role=row]'));

/** @type {(element: Element, children: Part[]) => Run} */
function runAmong(element, children) {
    const filled = children.filter((part) => part.texts + part.pictures > 0 && mayBeRecord(part));
    const declared = filled.filter((part) => part.element.matches(DECLARED_ITEM));
    const isDeclared = declared.length > 0;
    const parts = isDeclared ? declared : likeSiblings(filled);
    return { element, parts: parts.filter((part) => !isHeaderRow(part.element)), isDeclared };
}

/** @type {(outer: Run) => boolean} Whether its items are only panels, columns or groups around other lists. */
function isLayout({ parts, isDeclared }) {
    const holdsRecords = (/** @type {Run} */ inner) =>
        inner.parts.length > 1 &&
        (sum(inner.parts, ({ texts }) => texts) >= MIN_RECORD_TEXTS * inner.parts.length ||
            (!isDeclared && inner.isDeclared && inner.parts.length > parts.length));
    const holdsTable = (/** @type {Part} */ { runs }) => runs.some((inner) => inner.parts[0]?.tag === 'tr');
    if (!isDeclared && parts.some(holdsTable) && !parts.every(holdsTable)) return true;
    const held = parts.flatMap(({ runs }) => runs.filter(holdsRecords).flatMap((inner) => inner.parts));
    return sum(held, ({ chars }) => chars) * 2 > sum(parts, ({ chars }) => chars);
}

/** @type {(element: Element, children: Part[], least: number) => Run[]} */
function runsIn(element, children, least) {
    const run = runAmong(element, children);
    // One element alone is like nothing.
    const isList = run.parts.length >= (run.isDeclared ? least : Math.max(least, 2)) && !isLayout(run);
    const items = new Set(isList ? run.parts : []);
    return [...(isList ? [run] : []), ...children.flatMap((part) => (items.has(part) ? [] : part.runs))];
}

/** @type {(layout: import('../element/visibility.js').Layout, children: Part[], least: number) => Part} */
function sumUp({ element, tag, style, isExposed, children: nodes }, children, least) {
    const own = isExposed || style.display === 'contents' ? nodes.filter(isWording) : [];
    const isPicture = isExposed && tag === 'img';
    const chars = own.reduce((total, text) => total + text.data.trim().length, 0) + sum(children, (part) => part.chars);
    const shape = new Set(own.length > 0 || isPicture ? [hashOf(tag)] : []);
    for (const child of children)
        for (const path of child.shape) if (shape.size < MAX_SHAPE_PATHS) shape.add(hashOf(tag, path));
    return {
        element,
        tag,
        isInline: style.display === 'inline' && INLINE.has(tag) && children.every((part) => part.isInline),
        texts: own.length + sum(children, (part) => part.texts),
        chars,
        pictures: Number(isPicture) + sum(children, (part) => part.pictures),
        fields: Number(element.matches(FIELD)) + sum(children, (part) => part.fields),
        buttonChars: element.matches(BUTTON) ? chars : sum(children, (part) => part.buttonChars),
        shape,
        runs: children.length > 0 ? runsIn(element, children, least) : [],
    };
}

/** @type {(element: Element) => boolean} An article's own footer is part of it. */
const isLeftOut = (element) =>
    (RUNNING_TEXT.test(element.localName) && element.childElementCount > MAX_MARKS_IN_TEXT) ||
    (element.matches(NO_RECORDS) && !element.matches(FIELD)) ||
    (element.matches(AROUND_CONTENT) && !element.matches(':is(article, li) footer'));

/** @type {(options?: {least?: number}) => List[]} Those with `least` items or more, the largest first. */
export function findLists({ least = 2 } = {}) {
    /** @type {Part[][]} */
    const open = [[]];
    walkInSight((layout) => {
        if (isLeftOut(layout.element)) return false;
        open.push([]);
        return () => {
            const part = sumUp(layout, open.pop() ?? [], least);
            open[open.length - 1].push(part);
        };
    });
    const size = (/** @type {Run} */ run) => sum(run.parts, ({ texts, pictures }) => texts + pictures);
    return (open[0][0]?.runs ?? [])
        .map((run) => ({ run, size: size(run) }))
        .sort((a, b) => b.size - a.size)
        .map(({ run }) => ({ element: run.element, items: run.parts.map((part) => part.element) }));
}

/** @type {(element: Element) => string[]} Each shown element's own text. */
function textsIn(element) {
    if (isSkipped(element, element.localName) || element.matches('select, svg') || !isShown(element)) return [];
    const children = childrenOf(element);
    const own = children.filter(isText).map(({ data }) => data);
    const text = tidy(own.join(''), MAX_CELL_CHARS);
    return [...(text ? [text] : []), ...children.filter(isElement).flatMap(textsIn)];
}

/** @type {(item: Element) => Element[]} None, unless it is a row. */
export const cellElementsOf = (item) => elementsIn(item).filter((cell) => cell.matches(CELL) && isShown(cell));

/** @type {(item: Element) => string[]} A row has a text for each cell, blank ones too; any other item, its texts. */
export function cellsOf(item) {
    const cells = cellElementsOf(item);
    return cells.length > 0 ? cells.map((cell) => tidy(textsIn(cell).join(' '), MAX_CELL_CHARS)) : textsIn(item);
}
