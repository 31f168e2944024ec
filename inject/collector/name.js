// The accessible name of an element, by the W3C's Accessible Name Computation and its HTML and SVG mappings.
import { UNDRAWN, attribute, childrenOf, isShown, labelsFor, tagOf, tidy } from './dom.js';
import { INLINE } from './scan.js';

/**
 * @typedef {object} Naming One computation.
 * @property {Set<Element>} visited No element speaks twice, so a field is no part of its own label.
 * @property {boolean} referenced Within the target of an aria-labelledby, which does not chain.
 * @property {boolean} withHidden That target is itself hidden, so what is hidden in it counts.
 */

const CONTENT_NAMED_TAGS = /^(a|button|h[1-6]|label|legend|option|summary|t[dh])$/;
const CONTENT_NAMED_ROLES =
    /\b(button|link|tab|menuitem\w*|option|checkbox|radio|switch|treeitem|heading|\w*cell|\w+header|row|tooltip)\b/;
const AUTHOR_NAMED_ROLES = /^(combobox|img|image|listbox|searchbox|slider|spinbutton|textbox)\b/;
const TYPED_INPUTS = /^(text|search|email|tel|url|number|password)$/;
const CAPTION_TAGS = new Map(Object.entries({ fieldset: 'legend', table: 'caption' }));
const BUTTON_DEFAULTS = new Map(Object.entries({ submit: 'Submit', reset: 'Reset', button: '' }));
export const SPEECHLESS_CONTENT = new Set('audio desc iframe input object select textarea title video'.split(' '));

/** @type {(...sources: (() => string | null | undefined)[]) => string} */
function firstText(...sources) {
    for (const source of sources) {
        const text = source();
        if (text && /\S/.test(text)) return text;
    }
    return '';
}

/** @type {(element: Element) => boolean} */
export const isUnspoken = (element) =>
    attribute(element, 'aria-hidden')?.toLowerCase() === 'true' ||
    attribute(element, 'inert') !== null ||
    !isShown(element);

/**
 * A role overrides the tag: the text of a button that is a combobox is its value, and no name.
 * @type {(element: Element) => boolean}
 */
export function isNamedByContent(element) {
    const role = attribute(element, 'role') ?? '';
    return (
        !AUTHOR_NAMED_ROLES.test(role) && (CONTENT_NAMED_TAGS.test(tagOf(element)) || CONTENT_NAMED_ROLES.test(role))
    );
}

/**
 * The strings of a `content` value. Those after a slash are the alternative to those before it.
 * @type {(element: Element, part: string) => string}
 */
function generatedText(element, part) {
    const style = getComputedStyle(element, part);
    if (!style.content.includes('"') || style.display === 'none' || !isShown(element) || style.visibility !== 'visible')
        return '';
    let text = '';
    for (const [token, string] of style.content.matchAll(/url\("(?:\\.|[^"\\])*"\)|"((?:\\.|[^"\\])*)"|\//g))
        text = token === '/' ? '' : text + (string ?? '');
    return text.replace(/\\[0-9a-f]{1,2} ?/g, ' ').replace(/\\(.)/g, '$1');
}

/** @type {(element: Element, naming: Naming) => string} */
function textOfContent(element, naming) {
    const tag = tagOf(element);
    if (SPEECHLESS_CONTENT.has(tag)) return '';
    const hasOwnText = naming.withHidden || isShown(element);
    const parts = [...childrenOf(element, tag), ...referencedBy(element, 'aria-owns')].map((child) => {
        if (!(child instanceof Element)) return child instanceof Text && hasOwnText ? child.data : '';
        const text = textAlternative(child, naming, true);
        const runsOn =
            INLINE.has(tagOf(child)) &&
            attribute(child, 'aria-label') === null &&
            getComputedStyle(child).display === 'inline';
        return runsOn ? text : ` ${text} `;
    });
    return generatedText(element, '::before') + parts.join('') + generatedText(element, '::after');
}

/** @type {(element: Element, naming: Naming) => string} */
function textOfReferences(element, naming) {
    if (naming.referenced || attribute(element, 'aria-labelledby') === null) return '';
    // A script may name the elements themselves, which leaves the attribute empty.
    /** @type {readonly Element[]} */
    const labels = Reflect.get(element, 'ariaLabelledByElements') ?? referencedBy(element, 'aria-labelledby');
    return labels
        .map((label) =>
            textAlternative(
                label,
                { visited: new Set(), referenced: true, withHidden: isUnspoken(label) },
                label !== element,
            ),
        )
        .join(' ');
}

/** @type {(element: Element, name: string) => Element[]} */
function referencedBy(element, name) {
    const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
    return (
        attribute(element, name)
            ?.split(/\s+/)
            .flatMap((id) => root.getElementById?.(id) ?? []) ?? []
    );
}

/**
 * What a field says when it stands inside another element's label.
 * @type {(element: Element) => string}
 */
function embeddedValue(element) {
    if (element instanceof HTMLSelectElement) return [...element.selectedOptions].map(({ label }) => label).join(' ');
    const isTyped =
        element instanceof HTMLInputElement && /^(text|search|email|tel|url|number|range)$/.test(element.type);
    if (isTyped || element instanceof HTMLTextAreaElement) return element.value;
    const isGauge = tagOf(element) === 'progress' || tagOf(element) === 'meter';
    return attribute(element, 'aria-valuetext') ?? attribute(element, isGauge ? 'value' : 'aria-valuenow') ?? '';
}

/**
 * The standard would read a hidden label too, but Chromium gives screen readers none.
 * @type {(element: Element) => Element[]}
 */
export function labelsOf(element) {
    return labelsFor(element).filter((label) => !isUnspoken(label) || isUnspoken(element));
}

/** @type {(element: Element, naming: Naming) => string} */
const textOfLabels = (element, naming) =>
    labelsOf(element)
        .map((label) => textAlternative(label, { ...naming, withHidden: isUnspoken(label) }, true))
        .join(' ');

/**
 * The name that HTML or SVG gives the element without a label.
 * @type {(element: Element, tag: string, naming: Naming) => string | null}
 */
function nativeText(element, tag, naming) {
    if (tag === 'img' || tag === 'area') return attribute(element, 'alt');
    if (element instanceof HTMLInputElement) {
        if (element.type === 'image') return attribute(element, 'alt') || attribute(element, 'value');
        const byDefault = BUTTON_DEFAULTS.get(element.type);
        return byDefault === undefined ? null : (attribute(element, 'value') ?? byDefault);
    }
    const symbol =
        element instanceof SVGUseElement && element.href.baseVal.startsWith('#') ? element.href.baseVal.slice(1) : null;
    const drawn = symbol ? /** @type {Document | ShadowRoot} */ (element.getRootNode()).getElementById?.(symbol) : null;
    const captionTag = element instanceof SVGElement ? 'title' : CAPTION_TAGS.get(tag);
    const caption =
        captionTag && [...element.children, ...(drawn?.children ?? [])].find((child) => tagOf(child) === captionTag);
    if (!caption) return attribute(element, 'xlink:title');
    return captionTag === 'title' ? caption.textContent : textAlternative(caption, naming, true);
}

/** @type {(element: Element) => string | null} */
function placeholderOf(element) {
    const isField =
        element instanceof HTMLTextAreaElement ||
        (element instanceof HTMLInputElement && TYPED_INPUTS.test(element.type));
    const takesText = isField || /^(textbox|searchbox|combobox)/.test(attribute(element, 'role') ?? '');
    return (
        (isField ? attribute(element, 'placeholder') : null) ||
        (takesText ? attribute(element, 'aria-placeholder') : null)
    );
}

/** @type {(element: Element, naming: Naming, isInner: boolean) => string} */
function textAlternative(element, naming, isInner) {
    const tag = tagOf(element);
    if (naming.visited.has(element) || UNDRAWN.has(tag)) return '';
    naming.visited.add(element);
    if (isInner && !naming.withHidden && isUnspoken(element)) {
        // A child can undo visibility: hidden.
        const isMuted = attribute(element, 'aria-hidden') !== null || attribute(element, 'inert') !== null;
        return !isMuted && element.checkVisibility() ? textOfContent(element, naming) : '';
    }
    const isDecoration =
        attribute(element, 'aria-label') === null &&
        (/^(none|presentation)$/.test(attribute(element, 'role') ?? '') ||
            (tag === 'img' && attribute(element, 'alt') === ''));
    const speaksForItself = !isInner || !isDecoration;
    return (
        firstText(
            () => textOfReferences(element, naming),
            () => (isInner ? embeddedValue(element) : ''),
            () => attribute(element, 'aria-label'),
            () => textOfLabels(element, naming),
            () => (speaksForItself ? nativeText(element, tag, naming) : ''),
            () => (isInner || isNamedByContent(element) ? textOfContent(element, naming) : ''),
            () => (speaksForItself ? attribute(element, 'title') : ''),
            () => placeholderOf(element),
        ) || (isInner && INLINE.has(tag) && element.textContent ? ' ' : '')
    );
}

/**
 * What a screen reader calls the element, with white space collapsed; empty if it has no name.
 * @type {(element: Element) => string}
 */
export const accessibleName = (element) =>
    tidy(textAlternative(element, { visited: new Set(), referenced: false, withHidden: isUnspoken(element) }, false));
