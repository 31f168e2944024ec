// Whether links, buttons and fields have an accessible name.
import { attribute, childrenOf, hasSize, tagOf, tidy } from '../collector/dom.js';
import { SPEECHLESS_CONTENT, accessibleName, isNamedByContent, isUnspoken, labelsOf } from '../collector/name.js';
import { hrefOf } from './links.js';
/** @import { Scan } from '../collector/scan.js' */
/** @import { Gatherer } from './common.js' */

const BUTTON_INPUTS = new Set(['button', 'image', 'reset', 'submit']);

/**
 * A glyph of an icon font is in a private range of Unicode, and no screen reader can say it.
 * @type {(text: string) => boolean}
 */
const isSpeakable = (text) => /[^\s\p{Co}\p{Cf}]/u.test(text);

/** @type {(image: Element) => boolean} */
export const needsAlt = (image) =>
    attribute(image, 'alt') === null &&
    !/^(none|presentation)$/.test(attribute(image, 'role') ?? '') &&
    accessibleName(image) === '';

/**
 * Text settles it for most controls, far sooner than the whole computation would. An image without alt does too,
 * because it is reported by itself.
 * @type {(element: Element) => boolean}
 */
const holdsTextOrBareImage = (element) =>
    childrenOf(element, tagOf(element)).some((child) => {
        if (!(child instanceof Element)) return child instanceof Text && isSpeakable(child.data);
        if (SPEECHLESS_CONTENT.has(tagOf(child)) || isUnspoken(child)) return false;
        return tagOf(child) === 'img' ? needsAlt(child) : holdsTextOrBareImage(child);
    });

/** @type {(found: {element: Element, tag: string}) => 'control' | 'field' | null} */
export function kindOfNamed({ element, tag }) {
    const type = element instanceof HTMLInputElement ? element.type : '';
    if (tag === 'input') return type === 'hidden' ? null : BUTTON_INPUTS.has(type) ? 'control' : 'field';
    if (tag === 'select' || tag === 'textarea') return 'field';
    const isControl =
        tag === 'button' ||
        (tag === 'a' && hrefOf(element) !== null) ||
        /^(button|link)$/.test(attribute(element, 'role') ?? '');
    return isControl ? 'control' : null;
}

/** @type {(element: Element) => boolean} */
export function hasName(element) {
    return (
        (isNamedByContent(element) && holdsTextOrBareImage(element)) ||
        isSpeakable(accessibleName(element)) ||
        labelsOf(element).some(holdsTextOrBareImage)
    );
}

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
        .filter((found) => found.place.shown && !found.place.unspoken && kindOfNamed(found) === wanted)
        .filter(({ element }) => !hasName(element) && hasSize(element))
        .map(({ element, tag }) => ({ text: describeElement(element, tag), element }));

/** @type {Gatherer} */
export const unnamed = ({ scan, located }) => located('unnamed controls', describeUnnamed(scan, 'control'));

/** @type {Gatherer} */
export const unlabelled = ({ scan, located }) => located('unlabelled fields', describeUnnamed(scan, 'field'));
