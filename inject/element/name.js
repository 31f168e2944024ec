// What an element is called. Its accessible name follows the W3C's Accessible Name Computation, with the mappings for
// HTML and SVG, and the other names here build on that.
import {
    INLINE,
    UNDRAWN,
    childrenOf,
    hrefOf,
    isElement,
    isHtml,
    isText,
    keptForThisTurn,
    rootOf,
    styleOf,
    tidy,
} from './tree.js';
import { isAriaHidden, isShown } from './visibility.js';

/**
 * @typedef {object} Naming One computation.
 * @property {Set<Element>} visited No element counts twice, so a field is no part of its own label.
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
const NAMELESS_CONTENT = new Set('audio desc iframe input object select textarea title video'.split(' '));

const labelsByControl = keptForThisTurn((/** @type {ParentNode} */ root) =>
    Map.groupBy(root.querySelectorAll('label'), (label) => /** @type {Element | null} */ (label.control)),
);

/**
 * The browser's own `labels` searches the whole document for each control.
 * @type {(element: Element) => HTMLLabelElement[]}
 */
const labelsFor = (element) => ('labels' in element ? (labelsByControl(rootOf(element)).get(element) ?? []) : []);

/** @type {(...sources: (() => string | null | undefined)[]) => string} */
function firstText(...sources) {
    for (const source of sources) {
        const text = source();
        if (text && /\S/.test(text)) return text;
    }
    return '';
}

/** @type {(element: Element) => boolean} */
const isHidden = (element) => isAriaHidden(element) || !isShown(element);

/** @type {(start: Element, referenced: boolean) => Naming} */
const namingFrom = (start, referenced) => ({ visited: new Set(), referenced, withHidden: isHidden(start) });

/** @type {(element: Element) => boolean} */
const isPresentational = (element) => /^(none|presentation)$/.test(element.getAttribute('role') ?? '');

/**
 * A role overrides the tag: the text of a button that is a combobox is its value, and no name.
 * @type {(element: Element) => boolean}
 */
function isNamedByContent(element) {
    const role = element.getAttribute('role') ?? '';
    return (
        !AUTHOR_NAMED_ROLES.test(role) && (CONTENT_NAMED_TAGS.test(element.localName) || CONTENT_NAMED_ROLES.test(role))
    );
}

/**
 * The strings of a `content` value. Those after a slash are the alternative to those before it.
 * @type {(element: Element, part: string) => string}
 */
function generatedText(element, part) {
    const style = styleOf(element, part);
    if (!style.content.includes('"') || style.display === 'none' || !isShown(element) || style.visibility !== 'visible')
        return '';
    let text = '';
    for (const [token, string] of style.content.matchAll(/url\("(?:\\.|[^"\\])*"\)|"((?:\\.|[^"\\])*)"|\//g))
        text = token === '/' ? '' : text + (string ?? '');
    return text.replace(/\\[0-9a-f]{1,2} ?/g, ' ').replace(/\\(.)/g, '$1');
}

/** @type {(element: Element, naming: Naming) => string} */
function textOfContent(element, naming) {
    const tag = element.localName;
    if (NAMELESS_CONTENT.has(tag)) return '';
    const hasOwnText = naming.withHidden || isShown(element);
    const parts = [...childrenOf(element), ...referencedBy(element, 'aria-owns')].map((child) => {
        if (!isElement(child)) return isText(child) && hasOwnText ? child.data : '';
        const text = textAlternative(child, naming, true);
        const runsOn =
            INLINE.has(child.localName) &&
            child.getAttribute('aria-label') === null &&
            styleOf(child).display === 'inline';
        return runsOn ? text : ` ${text} `;
    });
    return generatedText(element, '::before') + parts.join('') + generatedText(element, '::after');
}

/** @type {(element: Element, naming: Naming) => string} */
function textOfReferences(element, naming) {
    if (naming.referenced || element.getAttribute('aria-labelledby') === null) return '';
    // A script may name the elements themselves, which leaves the attribute empty.
    /** @type {readonly Element[]} */
    const labels = Reflect.get(element, 'ariaLabelledByElements') ?? referencedBy(element, 'aria-labelledby');
    return labels.map((label) => textAlternative(label, namingFrom(label, true), label !== element)).join(' ');
}

/** @type {(element: Element, name: string) => Element[]} */
const referencedBy = (element, name) =>
    (element.getAttribute(name)?.split(/\s+/) ?? []).flatMap((id) => rootOf(element).getElementById?.(id) ?? []);

/**
 * What a field says when it stands inside another element's label.
 * @type {(element: Element) => string}
 */
function embeddedValue(element) {
    if (isHtml(element, 'select')) return [...element.selectedOptions].map(({ label }) => label).join(' ');
    const isTyped = isHtml(element, 'input') && /^(text|search|email|tel|url|number|range)$/.test(element.type);
    if (isTyped || isHtml(element, 'textarea')) return element.value;
    const isGauge = element.localName === 'progress' || element.localName === 'meter';
    return element.getAttribute('aria-valuetext') ?? element.getAttribute(isGauge ? 'value' : 'aria-valuenow') ?? '';
}

/**
 * The standard would read a hidden label too, but Chromium gives screen readers none.
 * @type {(element: Element) => Element[]}
 */
const labelsOf = (element) => labelsFor(element).filter((label) => !isHidden(label) || isHidden(element));

/** @type {(element: Element, naming: Naming) => string} */
const textOfLabels = (element, naming) =>
    labelsOf(element)
        .map((label) => textAlternative(label, { ...naming, withHidden: isHidden(label) }, true))
        .join(' ');

/**
 * The name that HTML or SVG gives the element without a label.
 * @type {(element: Element, tag: string, naming: Naming) => string | null}
 */
function nativeText(element, tag, naming) {
    if (tag === 'img' || tag === 'area') return element.getAttribute('alt');
    if (isHtml(element, 'input')) {
        if (element.type === 'image') return element.getAttribute('alt') || element.getAttribute('value');
        const byDefault = BUTTON_DEFAULTS.get(element.type);
        return byDefault === undefined ? null : (element.getAttribute('value') ?? byDefault);
    }
    const symbol = tag === 'use' ? hrefOf(element)?.match(/^#(.+)/)?.[1] : null;
    const drawn = symbol ? rootOf(element).getElementById?.(symbol) : null;
    const captionTag = element.namespaceURI?.endsWith('/svg') ? 'title' : CAPTION_TAGS.get(tag);
    const caption =
        captionTag && [...element.children, ...(drawn?.children ?? [])].find((child) => child.localName === captionTag);
    if (!caption) return element.getAttribute('xlink:title');
    return captionTag === 'title' ? caption.textContent : textAlternative(caption, naming, true);
}

/** @type {(element: Element) => string | null} */
function placeholderOf(element) {
    if (isHtml(element, 'textarea') || (isHtml(element, 'input') && TYPED_INPUTS.test(element.type)))
        return element.getAttribute('placeholder') || element.getAttribute('aria-placeholder');
    const takesText = /^(textbox|searchbox|combobox)/.test(element.getAttribute('role') ?? '');
    return takesText ? element.getAttribute('aria-placeholder') : null;
}

/** @type {(element: Element, naming: Naming, isInner: boolean) => string} */
function textAlternative(element, naming, isInner) {
    const tag = element.localName;
    if (naming.visited.has(element) || UNDRAWN.has(tag)) return '';
    naming.visited.add(element);
    if (isInner && !naming.withHidden && isHidden(element)) {
        // A child can undo visibility: hidden.
        return !isAriaHidden(element) && element.checkVisibility() ? textOfContent(element, naming) : '';
    }
    const isDecoration =
        element.getAttribute('aria-label') === null &&
        (isPresentational(element) || (tag === 'img' && element.getAttribute('alt') === ''));
    const namesItself = !isInner || !isDecoration;
    return (
        firstText(
            () => textOfReferences(element, naming),
            () => (isInner ? embeddedValue(element) : ''),
            () => element.getAttribute('aria-label'),
            () => textOfLabels(element, naming),
            () => (namesItself ? nativeText(element, tag, naming) : ''),
            () => (isInner || isNamedByContent(element) ? textOfContent(element, naming) : ''),
            () => (namesItself ? element.getAttribute('title') : ''),
            () => placeholderOf(element),
        ) || (isInner && INLINE.has(tag) && element.textContent ? ' ' : '')
    );
}

/**
 * What a screen reader calls the element, with white space collapsed; empty if it has no name.
 * @type {(element: Element) => string}
 */
export const accessibleName = (element) => tidy(textAlternative(element, namingFrom(element, false), false));

/**
 * A glyph of an icon font is in a private range of Unicode, and no screen reader can say it.
 * @type {(text: string) => boolean}
 */
const isSpeakable = (text) => /[^\s\p{Co}\p{Cf}]/u.test(text);

/** @type {(image: Element) => boolean} */
export const needsAlt = (image) =>
    image.getAttribute('alt') === null && !isPresentational(image) && accessibleName(image) === '';

/**
 * Most controls hold text, which is far quicker to find than the whole name. One that holds an image without alt
 * counts as named too, because the image gets a finding of its own.
 * @type {(element: Element) => boolean}
 */
const holdsTextOrBareImage = (element) =>
    childrenOf(element).some((child) => {
        if (!isElement(child)) return isText(child) && isSpeakable(child.data);
        if (NAMELESS_CONTENT.has(child.localName) || isHidden(child)) return false;
        return child.localName === 'img' ? needsAlt(child) : holdsTextOrBareImage(child);
    });

/** @type {(element: Element) => boolean} */
export const hasName = (element) =>
    (isNamedByContent(element) && holdsTextOrBareImage(element)) ||
    isSpeakable(accessibleName(element)) ||
    labelsOf(element).some(holdsTextOrBareImage);

/** @type {(element: Element, limit?: number) => string} What a visitor would call it, without the glyphs of icon fonts. */
export function nameOf(element, limit) {
    const clean = (/** @type {string | null} */ text) => tidy(text?.replace(/\p{Co}/gu, ''), limit);
    return (
        clean(accessibleName(element)) ||
        clean(Reflect.get(element, 'innerText')) ||
        clean(element.getAttribute('title'))
    );
}

/** @type {(element: Element, limit?: number) => string} For telling what a control does, where hidden words help too. */
export const wordsOf = (element, limit) => nameOf(element, limit) || tidy(element.textContent, limit);

/** @type {(element: Element) => string | undefined} Its name apart from its content. Cheap enough to ask of every element. */
export function labelOf(element) {
    const label = () => (element.localName === 'button' ? null : labelsFor(element)[0]?.textContent);
    const given = (/** @type {string} */ name) => element.getAttribute(name) || undefined;
    return given('aria-label') || given('alt') || label() || given('title') || given('placeholder');
}
