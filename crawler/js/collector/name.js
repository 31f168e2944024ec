// The accessible name of an element, by the W3C's Accessible Name Computation and its HTML and SVG mappings.
/* exported accessibleName, isUnspoken, labelsOf, SPEECHLESS_CONTENT */

/**
 * @typedef {object} Naming One computation.
 * @property {Set<Element>} visited No element speaks twice, so a field is no part of its own label.
 * @property {boolean} referenced Within the target of an aria-labelledby, which does not chain.
 * @property {boolean} withHidden That target is itself hidden, so what is hidden in it counts.
 */

const NAMED_BY_CONTENT =
    'a, button, h1, h2, h3, h4, h5, h6, label, legend, option, summary, td, th, [role~=button], [role~=link], [role~=tab],' +
    '[role^=menuitem], [role~=option], [role~=checkbox], [role~=radio], [role~=switch], [role~=treeitem], [role~=heading],' +
    '[role$=cell], [role$=header], [role~=row], [role~=tooltip]';
const CAPTION_TAGS = new Map(Object.entries({ fieldset: 'legend', table: 'caption' }));
const BUTTON_DEFAULTS = new Map(Object.entries({ submit: 'Submit', reset: 'Reset', button: '' }));
const SPEECHLESS_CONTENT = new Set('audio desc iframe input object select textarea title video'.split(' '));

/** @type {(...sources: (() => string | null | undefined)[]) => string} */
function firstText(...sources) {
    for (const source of sources) {
        const text = source();
        if (text && /\S/.test(text)) return text;
    }
    return '';
}

/** @type {(element: Element) => boolean} */
const isUnspoken = (element) => attribute(element, 'aria-hidden')?.toLowerCase() === 'true' || !isShown(element);

/**
 * The strings of a `content` value. Those after a slash are the alternative to those before it.
 * @type {(element: Element, part: string) => string}
 */
function generatedText(element, part) {
    const style = getComputedStyle(element, part);
    if (!style.content.includes('"') || style.display === 'none' || style.visibility !== 'visible') return '';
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
    const parts = childrenOf(element, tag).map((child) => {
        if (!(child instanceof Element)) return child instanceof Text && hasOwnText ? child.data : '';
        const text = textAlternative(child, naming, true);
        const runsOn = INLINE.has(tagOf(child)) && attribute(child, 'aria-label') === null && getComputedStyle(child).display === 'inline';
        return runsOn ? text : ` ${text} `;
    });
    return generatedText(element, '::before') + parts.join('') + generatedText(element, '::after');
}

/** @type {(element: Element, naming: Naming) => string} */
function textOfReferences(element, naming) {
    if (naming.referenced || attribute(element, 'aria-labelledby') === null) return '';
    return referencedBy(element)
        .map((label) => textAlternative(label, { visited: new Set(), referenced: true, withHidden: isUnspoken(label) }, label !== element))
        .join(' ');
}

/** @type {(element: Element) => Element[]} */
function referencedBy(element) {
    const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
    return (attribute(element, 'aria-labelledby') ?? '').split(/\s+/).flatMap((id) => root.getElementById?.(id) ?? []);
}

/**
 * What a field says when it stands inside another element's label.
 * @type {(element: Element) => string}
 */
function embeddedValue(element) {
    if (element instanceof HTMLSelectElement) return [...element.selectedOptions].map(({ label }) => label).join(' ');
    const isTyped = element instanceof HTMLInputElement && /^(text|search|email|tel|url|number|range)$/.test(element.type);
    return isTyped || element instanceof HTMLTextAreaElement ? element.value : '';
}

/** @type {(element: Element) => Element[]} */
function labelsOf(element) {
    const { labels } = /** @type {HTMLInputElement} */ (element);
    return labels instanceof NodeList ? [...labels] : [];
}

/** @type {(element: Element, naming: Naming) => string} */
const textOfLabels = (element, naming) =>
    labelsOf(element).map((label) => textAlternative(label, { ...naming, withHidden: isUnspoken(label) }, true)).join(' ');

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
    const captionTag = element instanceof SVGElement ? 'title' : CAPTION_TAGS.get(tag);
    const caption = captionTag && [...element.children].find((child) => tagOf(child) === captionTag);
    if (!caption) return attribute(element, 'xlink:title');
    return captionTag === 'title' ? caption.textContent : textAlternative(caption, naming, true);
}

/** @type {(element: Element, naming: Naming, isInner: boolean) => string} */
function textAlternative(element, naming, isInner) {
    const tag = tagOf(element);
    if (naming.visited.has(element) || UNDRAWN.has(tag)) return '';
    naming.visited.add(element);
    if (isInner && !naming.withHidden && isUnspoken(element)) {
        // A child can undo visibility: hidden.
        return attribute(element, 'aria-hidden') === null && element.checkVisibility() ? textOfContent(element, naming) : '';
    }
    const isDecoration =
        attribute(element, 'aria-label') === null &&
        (/^(none|presentation)$/.test(attribute(element, 'role') ?? '') || (tag === 'img' && attribute(element, 'alt') === ''));
    const speaksForItself = !isInner || !isDecoration;
    return firstText(
        () => textOfReferences(element, naming),
        () => (isInner ? embeddedValue(element) : ''),
        () => attribute(element, 'aria-label'),
        () => textOfLabels(element, naming),
        () => (speaksForItself ? nativeText(element, tag, naming) : ''),
        () => (isInner || element.matches(NAMED_BY_CONTENT) ? textOfContent(element, naming) : ''),
        () => (speaksForItself ? attribute(element, 'title') : ''),
        () => (tag === 'input' || tag === 'textarea' ? attribute(element, 'placeholder') : ''),
        () => attribute(element, 'aria-placeholder'),
    ) || (isInner && INLINE.has(tag) && element.textContent ? ' ' : '');
}

/**
 * What a screen reader calls the element, with white space collapsed; empty if it has no name.
 * @type {(element: Element) => string}
 */
const accessibleName = (element) =>
    tidy(textAlternative(element, { visited: new Set(), referenced: false, withHidden: isUnspoken(element) }, false));
