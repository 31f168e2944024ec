// Reading styles is most of what a measurement costs, and the items of a list have the same. Twins are elements of one tag
// and class, in parents that are the same or twins, which no selector tells apart.
import { attribute } from '../../element/tree.js';
import { readStyling } from '../styles.js';
/** @import { Drawing } from '../elements.js' */
/** @import { Sheet } from '../sheets.js' */
/** @import { StyleTable, Styling } from '../styles.js' */

/** The browser's own stylesheet treats these alike whatever their state and place. */
const TWIN_TAGS = new Set(
    'a article b code dd div dt em figure h2 h3 h4 i li ol p section small span strong td th tr ul'.split(' '),
);
/** And these attributes give no style but through a selector. */
const TWIN_ATTRIBUTES = /^(class|href|id|rel|role|target|aria-.*)$/;
/** With more rules, trying their selectors costs more than it saves. */
const TWIN_MAX_RULES = 8000;
const TWIN_MAX_RULES_AN_ELEMENT = 3;

/**
 * The selectors that ask for more than tags, classes and ancestors.
 * @param {Sheet[]} sheets
 */
function tellingSelectors(sheets) {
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
    if (rules > Math.min(TWIN_MAX_RULES, TWIN_MAX_RULES_AN_ELEMENT * drawing.elements.length)) return null;
    if (sheets.some(({ unread, isFlat }) => unread > 0 || !isFlat)) return null;
    const matched = drawing.elements.map(() => '');
    try {
        tellingSelectors(sheets).forEach((selector, number) => {
            for (const element of document.querySelectorAll(selector)) {
                const place = drawing.places.get(element);
                if (place !== undefined) matched[place] += ` ${number}`;
            }
        });
    } catch {
        return null; // A selector list that was split inside its brackets.
    }
    return matched;
}

/**
 * The places of each set of twins, on a page without shadow roots.
 * @type {(drawing: Drawing, sheets: Sheet[]) => number[][]}
 */
function findTwins(drawing, sheets) {
    const matched = listMatches(drawing, sheets);
    if (!matched) return [];
    const animated = new Set(
        document.getAnimations().map(({ effect }) => effect instanceof KeyframeEffect && effect.target),
    );
    /** @type {Map<string, number[]>} */
    const sets = new Map();
    /** @type {number[]} */
    const firsts = [];
    drawing.elements.forEach((element, place) => {
        const { tag, parent } = drawing.drawn[place];
        firsts[place] = place;
        // A custom element may have a closed shadow root, whose rules cannot be read.
        if (!TWIN_TAGS.has(tag) || animated.has(element) || drawing.drawn[parent]?.tag.includes('-')) return;
        const names = element.getAttributeNames();
        if (!names.every((name) => TWIN_ATTRIBUTES.test(name))) return;
        const key = `${firsts[parent]} ${tag} ${names}${matched[place]}\n${attribute(element, 'class')}`;
        const twins = sets.get(key) ?? [];
        // What is inside a container can be sized by it, with no selector.
        if (twins.length === 1 && getComputedStyle(element).containerType !== 'normal') return;
        if (twins.push(place) === 1) sets.set(key, twins);
        firsts[place] = twins[0];
    });
    return [...sets.values()];
}

/**
 * The styling of twins by their places. The first and the last are read, since a value such as sibling-index() differs
 * without a selector.
 * @type {(drawing: Drawing, sheets: Sheet[], styles: StyleTable) => Styling[]}
 */
export function styleTwins(drawing, sheets, styles) {
    /** @type {Styling[]} */
    const stylings = [];
    for (const twins of findTwins(drawing, sheets)) {
        const ends = [twins[0], twins[twins.length - 1]];
        if (twins.length < 3 || !ends.every((place) => drawing.elements[place].checkVisibility())) continue;
        const [first, last] = ends.map((place) => (stylings[place] = readStyling(drawing.elements[place], styles)));
        if (first.style === last.style && first.marks === last.marks)
            for (const place of twins) stylings[place] = first;
    }
    return stylings;
}
