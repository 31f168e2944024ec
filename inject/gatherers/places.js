// Says where a list or a chart is, so that it can be found again in a release that has emptied it.
import { keptForThisTurn, parentOf, tidy } from '../element.js';
import { hashOf } from '../text.js';

const HEADING = 'h1, h2, h3, h4, h5, h6, [role=heading]';
const PLACE_DEPTH = 3;
const MAX_CAPTION_CHARS = 60;
const MAX_SIBLINGS = 8;

/** @type {(element: Element) => string} Its tag and first class, without the digits that builds and counters change. */
export const stepOf = (element) => `${element.localName}.${element.classList[0] ?? ''}`.replace(/\d+/g, '');

/** @type {(element: Element) => string} A hash of the tags, classes and ids of it and its nearest ancestors. */
export function placeOf(element) {
    let path = '';
    /** @type {Element | null} */
    let each = element;
    for (let depth = 0; each !== null && depth < PLACE_DEPTH; depth++, each = parentOf(each))
        path += `${stepOf(each)}#${(each.getAttribute('id') ?? '').replace(/\S*\d\S*/, '')} `;
    return hashOf(path).toString(36);
}

/** @type {(element: Element) => Element | null} The nearest one before it. */
const headingBefore = keptForThisTurn((element) => {
    let before = element.previousElementSibling;
    for (let count = 0; before !== null && count < MAX_SIBLINGS; count++, before = before.previousElementSibling) {
        const heading = before.matches(HEADING) ? before : before.querySelector(HEADING);
        if (heading) return heading;
    }
    const parent = parentOf(element);
    return parent && headingBefore(parent);
});

/** @type {(element: Element) => {name: string, heading: string}} Either may be empty. */
export function captionOf(element) {
    const heading = tidy(headingBefore(element)?.textContent, MAX_CAPTION_CHARS);
    const own =
        element.getAttribute('aria-label') ?? element.querySelector(':scope > :is(caption, title)')?.textContent;
    return { name: tidy(own, MAX_CAPTION_CHARS) || heading, heading };
}
