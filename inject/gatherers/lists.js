// Describes the page's lists of records, and the places where such a list would be if it had any.
import { cellElementsOf, cellsOf, findLists, isHeaderRow } from '../collector/lists.js';
import { DRAWING_TAGS, childrenOf, closestOf, hasSize, isElement, isRendered, isSkipped } from '../element.js';
import { isShown, isText, isWording, queryAll, selectorOf, someShown, styleOf, tidy } from '../element.js';
import { MAX_LISTED } from './common.js';
import { captionOf, placeOf, stepOf } from './places.js';
/** @import { List } from '../collector/lists.js' */
/** @import { Gatherer } from './common.js' */

/** @typedef {{key: string, name?: string, text: string, element: Element}} Value What one item has in one field. */

const TABLE = 'table, [role=table], [role=grid], [role=treegrid]';
const ROW = 'tr, [role=row]';
const CONTAINER = /^(div|section|ul|ol|main|article|.*-.*)$/;
// Between the values of one line, as in "Lyon · Team" or "Price: 8".
const SEPARATOR = /[·•|]|\s[–—-](?=\s|$)|:(?=\s|$)/;
const MAX_ITEMS = 100;
const MAX_FIELDS = 40;
const MAX_VALUE_CHARS = 80;
const MAX_VACANCIES = 5000;

/** @type {(element: Element) => boolean} An icon, a control or a bar, which may stand for a text. */
const drawsSomething = (element) =>
    someShown(element, (inner, tag) => {
        const { backgroundImage, backgroundColor, maskImage } = styleOf(inner);
        const isPainted = backgroundImage + maskImage !== 'nonenone' || backgroundColor !== 'rgba(0, 0, 0, 0)';
        const hasGlyph = () => ['::before', '::after'].some((part) => styleOf(inner, part).content.length === 3);
        const draws = DRAWING_TAGS.has(tag) || /^(progress|meter)$/.test(tag) || (isPainted && inner !== element);
        return (draws && hasSize(inner)) || hasGlyph();
    });

/** @type {(element: Element) => string[]} The headers of the table that it is in, or is. */
function headersOf(element) {
    const table = closestOf(element, (each) => each.matches(TABLE));
    const rows = table === null ? [] : queryAll(table, ROW).slice(0, 3);
    const row = rows.findLast((each) => isHeaderRow(each) && cellsOf(each).some(Boolean));
    return row ? cellsOf(row) : [];
}

/** @type {(row: Element, headers: string[]) => Value[]} */
function valuesOfRow(row, headers) {
    const texts = cellsOf(row);
    return cellElementsOf(row).map((element, index) => {
        const name = headers.length === texts.length && headers[index] ? headers[index] : undefined;
        const isUnique = name !== undefined && headers.indexOf(name) === headers.lastIndexOf(name);
        return { key: isUnique ? name : `${index}`, name: isUnique ? name : undefined, text: texts[index], element };
    });
}

/** @type {(card: Element) => Value[]} One for each element that has text or nothing in it, by its tags and classes. */
function valuesOfCard(card) {
    /** @type {Value[]} */
    const values = [];
    /** @type {(element: Element, key: string) => void} */
    const visit = (element, key) => {
        if (isSkipped(element, element.localName) || !isShown(element) || values.length > MAX_FIELDS) return;
        const nodes = element.matches('svg, select') ? [] : childrenOf(element);
        const children = nodes.filter(isElement);
        if (children.length === 0 || nodes.some(isWording)) {
            const line = nodes.map((node) => (isText(node) || isElement(node) ? node.textContent : '')).join('');
            for (const [index, text] of line.split(SEPARATOR).entries())
                values.push({ key: `${key}/${index}`, text, element });
        }
        const counts = new Map();
        for (const child of children) {
            const step = stepOf(child);
            counts.set(step, (counts.get(step) ?? 0) + 1);
            visit(child, `${key}>${step}:${counts.get(step)}`);
        }
    };
    visit(card, '');
    return values;
}

/** @type {(items: Element[], headers: string[]) => object[]} An item that lacks a field has "" in it. */
function fieldsOf(items, headers) {
    /** @type {Map<string, {first: Value, values: string[], present: number}>} */
    const fields = new Map();
    for (const [index, item] of items.entries()) {
        for (const value of cellElementsOf(item).length > 0 ? valuesOfRow(item, headers) : valuesOfCard(item)) {
            const field = fields.get(value.key) ?? { first: value, values: items.map(() => ''), present: 0 };
            field.values[index] = tidy(value.text, MAX_VALUE_CHARS);
            field.present++;
            if (fields.size < MAX_FIELDS) fields.set(value.key, field);
        }
    }
    return [...fields.values()]
        .filter(({ present }) => present * 2 > items.length)
        .map(({ first: { key, name, element }, values }) => ({ key, name, values, isDrawn: drawsSomething(element) }));
}

/** @type {(list: List) => object} Of a long list, the first and the last items stand for all. */
function describe({ element, items }) {
    const sample = items.filter((_, index) => index < MAX_ITEMS / 2 || index >= items.length - MAX_ITEMS / 2);
    const holder = (items[0].matches(ROW) && closestOf(element, (each) => each.matches(TABLE))) || element;
    const isTable = holder.matches(TABLE);
    return {
        selector: selectorOf(holder),
        place: placeOf(holder),
        ...captionOf(holder),
        isTable,
        count: items.length,
        items: sample.map((item) => ({ cells: cellsOf(item).slice(0, MAX_FIELDS) })),
        fields: fieldsOf(sample, isTable ? headersOf(holder) : []),
    };
}

/** @type {(table: Element) => boolean} A row that is one wide cell only says that there is nothing to show. */
function lacksRecords(table) {
    const rows = queryAll(table, ROW).filter((row) => !row.closest('tfoot'));
    const isNote = (/** @type {Element[]} */ cells) => cells.length === 1 && cells[0].matches('[colspan]');
    return rows.every((row) => isHeaderRow(row) || isNote(cellElementsOf(row)) || !cellsOf(row).some(Boolean));
}

/** The places of the tables without records, and of the containers with no text or image, not even a hidden one. */
function findVacancies() {
    /** @type {Element[]} */
    const vacant = [];
    /** @type {(element: Element) => boolean} */
    const isFilled = (element) => {
        const tag = element.localName;
        if (isSkipped(element, tag) || tag === 'svg') return false;
        let has = /^(img|canvas|iframe|video)$/.test(tag);
        for (const child of childrenOf(element)) has = (isElement(child) ? isFilled(child) : isWording(child)) || has;
        if (element.matches(TABLE) ? lacksRecords(element) : !has && CONTAINER.test(tag)) vacant.push(element);
        return has;
    };
    isFilled(document.documentElement);
    return vacant.slice(0, MAX_VACANCIES).filter(isRendered).map(placeOf);
}

/** @type {Gatherer} */
export const lists = ({ limited }) => ({
    found: limited('lists', findLists({ least: 1 }), MAX_LISTED * 5).map(describe),
    vacancies: findVacancies(),
});
