// Reading styles is most of what a measurement costs, and the items of a list have the same. So one reading is shared
// among elements that are alike: they have one tag and class, parents that are alike, and no selector tells them apart.
import { targetOf } from '../../element.js';
import { readStyling } from '../styles.js';
/** @import { Drawing } from '../elements.js' */
/** @import { Sheet } from '../sheets.js' */
/** @import { StyleTable, Styling } from '../styles.js' */

/** The browser's own stylesheet treats these alike whatever their state and position. */
const SHARING_TAGS = new Set(
    'a article b code dd div dt em figure h2 h3 h4 i li ol p pre section small span strong td th tr ul'.split(' '),
);
/** And these attributes give no style but through a selector. */
const SHARING_ATTRIBUTES = /^(href|id|rel|role|target|aria-.*)$/;
/** These give the same style where they have the same value, as in highlighted code. */
const VALUED_ATTRIBUTES = /^(class|style|tabindex|title|data-.*)$/;
/** With more rules, trying their selectors costs more than it saves. */
const MAX_RULES = 8000;
const MAX_RULES_AN_ELEMENT = 3;

/**
 * The selectors that ask for more than tags, classes and ancestors.
 * @param {Sheet[]} sheets
 */
function distinguishingSelectors(sheets) {
    const text = sheets.flatMap((sheet) => sheet.selectors).join('\n');
    const selectors = text.replace(/(?<!\\), (?![^()\n]*\))/g, '\n').replace(/(?<=\S)::(?:before|after)$/gm, '');
    return [...new Set(selectors.match(/^.*(?<!\\)[:[#+~].*/gm))].map((selector) =>
        selector.replace(/::(?:before|after)$/, '*'),
    );
}

/**
 * For each element, which of those selectors it matches. Null if that cannot be told, or not cheaply.
 * @type {(drawing: Drawing, sheets: Sheet[]) => string[] | null}
 */
function listMatches(drawing, sheets) {
    const rules = sheets.reduce((sum, { selectors }) => sum + selectors.length, 0);
    if (rules > Math.min(MAX_RULES, MAX_RULES_AN_ELEMENT * drawing.elements.length)) return null;
    if (sheets.some(({ unread, isFlat }) => unread > 0 || !isFlat)) return null;
    const matched = drawing.elements.map(() => '');
    try {
        distinguishingSelectors(sheets).forEach((selector, number) => {
            for (const element of document.querySelectorAll(selector)) {
                const index = drawing.indexes.get(element);
                if (index !== undefined) matched[index] += ` ${number}`;
            }
        });
    } catch {
        return null; // A selector list that was split inside its brackets.
    }
    return matched;
}

/**
 * The indexes of each group of elements that are alike, on a page without shadow roots.
 * @type {(drawing: Drawing, sheets: Sheet[]) => number[][]}
 */
function groupAlike(drawing, sheets) {
    const matched = listMatches(drawing, sheets);
    if (!matched) return [];
    const animated = new Set(document.getAnimations().map(targetOf));
    /** @type {Map<string, number[]>} */
    const groups = new Map();
    /** @type {number[]} */
    const firsts = [];
    drawing.elements.forEach((element, index) => {
        const { tag, parent } = drawing.drawn[index];
        firsts[index] = index;
        // A custom element may have a closed shadow root, whose rules cannot be read.
        if (!SHARING_TAGS.has(tag) || animated.has(element) || drawing.drawn[parent]?.tag.includes('-')) return;
        let key = `${firsts[parent]} ${tag}${matched[index]}`;
        for (const name of element.getAttributeNames()) {
            if (VALUED_ATTRIBUTES.test(name)) key += `\n${name}=${element.getAttribute(name)}`;
            else if (SHARING_ATTRIBUTES.test(name)) key += `\n${name}`;
            else return;
        }
        const group = groups.get(key) ?? [];
        // What is inside a container can be sized by it, with no selector.
        if (group.length === 1 && getComputedStyle(element).containerType !== 'normal') return;
        if (group.push(index) === 1) groups.set(key, group);
        firsts[index] = group[0];
    });
    return [...groups.values()];
}

/**
 * The stylings that can be shared, by index. The first and the last of a group are read, since a value such as sibling-index() differs
 * without a selector.
 * @type {(drawing: Drawing, sheets: Sheet[], styles: StyleTable) => Styling[]}
 */
export function sharedStylings(drawing, sheets, styles) {
    /** @type {Styling[]} */
    const stylings = [];
    for (const group of groupAlike(drawing, sheets)) {
        const ends = [group[0], group[group.length - 1]];
        if (group.length < 3 || !ends.every((index) => drawing.elements[index].checkVisibility())) continue;
        const [first, last] = ends.map((index) => (stylings[index] = readStyling(drawing.elements[index], styles)));
        if (first.style === last.style && first.flags.join() === last.flags.join())
            for (const index of group) stylings[index] = first;
    }
    return stylings;
}
