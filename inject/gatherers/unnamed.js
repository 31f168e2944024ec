// Whether links, buttons and fields have an accessible name.
import { hasName } from '../element/name.js';
import { controlsOfKind } from '../element/role.js';
import { attribute } from '../element/tree.js';
import { hasSize } from '../element/visibility.js';
import { tidy } from '../text.js';
/** @import { Scan } from '../collector/scan.js' */
/** @import { Gatherer } from './common.js' */

export const TO_BE_NAMED = { control: controlsOfKind('link', 'button'), field: controlsOfKind('field') };

/**
 * Describes an element by what stays the same from build to build.
 * @type {(element: Element, tag: string) => string}
 */
function describeElement(element, tag) {
    const name = ['href', 'name', 'type', 'role'].find((candidate) => attribute(element, candidate));
    const plainClass = [...element.classList].find((candidate) => /^[a-z]+(-[a-z]+)*$/.test(candidate));
    return (
        tag + (plainClass ? `.${plainClass}` : '') + (name ? `[${name}="${tidy(attribute(element, name), 100)}"]` : '')
    );
}

/** @type {(scan: Scan, wanted: 'control' | 'field') => {text: string, element: Element}[]} */
const describeUnnamed = (scan, wanted) =>
    scan.found
        .filter((found) => found.place.shown && !found.place.ariaHidden && found.element.matches(TO_BE_NAMED[wanted]))
        .filter(({ element }) => !hasName(element) && hasSize(element))
        .map(({ element, tag }) => ({ text: describeElement(element, tag), element }));

/** @type {Gatherer} */
export const unnamed = ({ scan, located }) => located('unnamed controls', describeUnnamed(scan, 'control'));

/** @type {Gatherer} */
export const unlabelled = ({ scan, located }) => located('unlabelled fields', describeUnnamed(scan, 'field'));
