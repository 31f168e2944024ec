// Whether links, buttons and fields have an accessible name.
/* exported needsAlt */

const UNLABELLED_INPUTS = new Set(['button', 'hidden', 'image', 'reset', 'submit']);

/** @type {(element: Element) => boolean} */
function hasOwnLabel(element) {
    const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
    const ids = attribute(element, 'aria-labelledby')?.split(/\s+/) ?? [];
    const labels = ids.map((id) => root.getElementById(id)).filter((label) => label !== null);
    return (
        ['aria-label', 'title', 'alt'].some((name) => tidy(attribute(element, name)) !== '') ||
        labels.some((label) => tidy(label.textContent ?? '') !== '' || attribute(label, 'aria-label') !== null)
    );
}

/** @type {(image: Element) => boolean} */
const needsAlt = (image) =>
    attribute(image, 'alt') === null && !/^(none|presentation)$/.test(attribute(image, 'role') ?? '') && !hasOwnLabel(image);

/** @type {(element: Element) => boolean} */
const hasGeneratedText = (element) =>
    ['::before', '::after'].some((part) => /^".*[\p{L}\p{N}]/u.test(getComputedStyle(element, part).content));

/**
 * An image without alt counts as a name here, because it is reported by itself.
 * @type {(element: Element) => boolean}
 */
function hasNameInside(element) {
    const tag = tagOf(element);
    const children = childrenOf(element, tag);
    if (children.some((child) => child instanceof Text && /\S/.test(child.data))) return true;
    const isSpoken = (/** @type {Element} */ child) =>
        attribute(child, 'aria-hidden') !== 'true' && (tagOf(child) === 'title' || isShown(child));
    return (
        children.some((child) => child instanceof Element && isSpoken(child) && hasNameInside(child)) ||
        hasOwnLabel(element) ||
        (tag === 'img' && needsAlt(element)) ||
        hasGeneratedText(element)
    );
}

/** @type {(element: Element) => boolean} */
function hasLabelElement(element) {
    const { labels } = /** @type {HTMLInputElement} */ (element);
    return [...(labels ?? [])].some((label) => hasNameInside(label));
}

/** @type {(found: Found) => 'control' | 'field' | null} */
function kindWithoutName({ element, tag }) {
    const type = element instanceof HTMLInputElement ? element.type : '';
    if (type === 'button' || type === 'image')
        return tidy(attribute(element, 'value')) || hasOwnLabel(element) || hasLabelElement(element) ? null : 'control';
    if (tag === 'select' || tag === 'textarea' || (tag === 'input' && !UNLABELLED_INPUTS.has(type)))
        return hasOwnLabel(element) || tidy(attribute(element, 'placeholder')) || hasLabelElement(element) ? null : 'field';
    const isControl =
        tag === 'button' || (tag === 'a' && attribute(element, 'href') !== null) || /^(button|link)$/.test(attribute(element, 'role') ?? '');
    return isControl && tag !== 'input' && !hasNameInside(element) && !hasLabelElement(element) ? 'control' : null;
}

/**
 * Describes an element by what stays the same from build to build.
 * @type {(element: Element, tag: string) => string}
 */
function describeElement(element, tag) {
    const name = ['href', 'name', 'type', 'role'].find((candidate) => attribute(element, candidate));
    const plainClass = [...element.classList].find((candidate) => /^[a-z]+(-[a-z]+)*$/.test(candidate));
    return tag + (plainClass ? `.${plainClass}` : '') + (name ? `[${name}="${tidy(attribute(element, name), 100)}"]` : '');
}

/** @type {(scan: Scan, wanted: 'control' | 'field') => {text: string, element: Element}[]} */
const describeUnnamed = (scan, wanted) =>
    scan.found
        .filter(({ tag }) => wanted === 'control' || tag !== 'a')
        .filter((found) => found.place.shown && !found.place.unspoken && kindWithoutName(found) === wanted)
        .filter(({ element }) => hasSize(element))
        .map(({ element, tag }) => ({ text: describeElement(element, tag), element }));

gatherers.unnamed = ({ scan, located }) => located('unnamed controls', describeUnnamed(scan, 'control'));

gatherers.unlabelled = ({ scan, located }) => located('unlabelled fields', describeUnnamed(scan, 'field'));
