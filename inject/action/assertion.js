// A recorded step's assertion about the elements that its selectors find.
import { attribute } from '../element/tree.js';
import { isPresented, isShown } from '../element/visibility.js';
import { findAll } from './recorded_selectors.js';
/** @import { Details } from './approach.js' */

// What a step can only mean to find in the document, and not on the screen.
const NEVER_DRAWN = 'head *, script, template, option, audio, input[type=hidden]';
// A step that asserts one of these asks about hiding itself, or about a field that a styled one stands in for.
const STATES_OF_HIDDEN = /^(hidden|aria-hidden|open|style|checked|value|files)$/;

/**
 * Asks properties.js, since what the page's scripts have set on an element cannot be seen from here.
 * @type {(element: Element) => boolean}
 */
const hasProperties = (element) =>
    !element.dispatchEvent(new Event('sitecheck-properties', { composed: true, cancelable: true }));

/** @type {(details: Details) => string | null} */
export function failedAssertion({
    selectors = [],
    count = 1,
    operator = '>=',
    visible = true,
    attributes = {},
    properties,
}) {
    const matched = selectors.map(findAll).find((elements) => elements.length > 0) ?? [];
    const mayBeHidden = Object.keys({ ...attributes, ...properties }).some((name) => STATES_OF_HIDDEN.test(name));
    const found = matched.filter((element) => mayBeHidden || element.matches(NEVER_DRAWN) || isPresented(element));
    const isCounted = { '>=': found.length >= count, '==': found.length === count, '<=': found.length <= count }[
        operator
    ];
    const isAlike = found.every(
        (element) =>
            Object.entries(attributes).every(([name, value]) => attribute(element, name) === value) &&
            (!properties || hasProperties(element)),
    );
    if (properties) dispatchEvent(new Event('sitecheck-asserted'));
    // To the Recorder, "visible": false turns the whole assertion round.
    if ((isCounted && isAlike) === visible) return null;
    if (!visible) return 'its element did not go away';
    if (isCounted) return 'its element did not get the attributes and properties that were recorded';
    if (matched.length === 0) return 'its element did not appear';
    // Some pages fade an element in only once it has been scrolled to.
    matched
        .find((element) => !found.includes(element) && isShown(element))
        ?.scrollIntoView({ block: 'nearest', behavior: 'instant' });
    return found.length === 0
        ? 'its element stayed hidden'
        : `${found.length} elements were shown, and not ${operator} ${count}`;
}
