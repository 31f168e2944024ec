// One walk over the document, which finds the elements and the text that the rest of the collector describes.
import {
    INLINE,
    childrenOf,
    isAriaHidden,
    isShown,
    isSkipped,
    ownDocumentIn,
    ownDocuments,
    queryEach,
} from '../element.js';

/**
 * @typedef {object} Place What an element's ancestors say about it.
 * @property {boolean} shown
 * @property {boolean} folded In a closed details, tab or accordion panel: hidden, but one click away.
 * @property {boolean} ariaHidden Hidden from assistive technology.
 * @property {boolean} navigation
 * @property {boolean} literal In a code sample or a field.
 * @property {boolean} framed In one of the page's own frames.
 * @property {number} heading The level, or 0. A frame's h1 is not the page's, and counts as an h2.
 * @property {string} within The kind of the enclosing table, list, code block or form.
 *
 * @typedef {{element: Element, tag: string, place: Place}} Found
 * @typedef {{kind: string, text: string, prose: string, words: string, element: Element, place: Place}} Block
 *     `prose` is the text without code samples, and `words` is that with a space between its elements.
 * @typedef {{element: Element, start: number, end: number}} Area A range of blocks.
 * @typedef {{found: Found[], blocks: Block[], areas: Area[], anchors: Set<string>, roots: ParentNode[]}} Scan
 */

const LITERAL = new Set(['pre', 'code', 'kbd', 'samp', 'textarea']);
const DESCRIBED = new Set('a area audio button h1 img input select source textarea track video'.split(' '));
export const TEXTLESS = new Set(['audio', 'canvas', 'iframe', 'object', 'select', 'textarea', 'video']);
const TAGS_BY_KIND = {
    code: ['pre'],
    drawing: ['canvas', 'svg'],
    form: ['form'],
    frame: ['embed', 'iframe', 'object'],
    image: ['img'],
    list: ['dl', 'ol', 'ul'],
    table: ['table'],
    video: ['video'],
};
const STRUCTURES = new Map(Object.entries(TAGS_BY_KIND).flatMap(([kind, tags]) => tags.map((tag) => [tag, kind])));

export const TARGET_ATTRIBUTES = ['aria-controls', 'popovertarget', 'commandfor', 'data-bs-target', 'data-target'];
const TOGGLE =
    '[aria-expanded], [data-toggle], [data-bs-toggle], :is(button, a, label, [role=button]):is([class*=accordion i], [class*=collaps i], [class*=toggle i])';
const NO_PANEL = 'dialog, [role$=dialog], [role=menu], [role=listbox], [role=tooltip], .modal';

/** The ids that visible controls name as what they open. */
function controlledIds() {
    const naming = TARGET_ATTRIBUTES.map((name) => `[${name}]`);
    const controls = queryEach(ownDocuments(), `${naming}, :is(${TOGGLE})[href^="#"]`);
    const names = controls
        .filter(isShown)
        .flatMap((control) => [...TARGET_ATTRIBUTES, 'href'].map((name) => control.getAttribute(name) ?? ''));
    return new Set(names.flatMap((name) => name.match(/[^\s#,]+/g) ?? []));
}

/**
 * Whether a visible control opens this hidden element: one that names it, or a toggle just before it.
 * @type {(element: Element, controlled: Set<string>) => boolean}
 */
function isPanel(element, controlled) {
    if (element.matches(NO_PANEL)) return false;
    if (controlled.has(element.getAttribute('id') ?? '') || element.getAttribute('hidden') === 'until-found')
        return true;
    const before = element.previousElementSibling;
    if (!before || !isShown(before)) return false;
    const isHeading = /^(h[1-6]|dt)$/.test(before.localName);
    if (before instanceof HTMLLabelElement)
        return before.control?.matches('[type=checkbox], [type=radio]') ?? before.matches(TOGGLE);
    return (
        before.matches(`${TOGGLE}, button:not(form *)`) ||
        before.querySelector(isHeading ? `button, [role=button], ${TOGGLE}` : ':scope > [aria-expanded=false]') !== null
    );
}

/** @type {(element: Element, tag: string, role: string | null, outer: Place, controlled: Set<string>) => Place} */
function placeOf(element, tag, role, outer, controlled) {
    // A child can undo visibility: hidden, but nothing else that hides its parent.
    const shown = outer.shown ? isShown(element) : element.checkVisibility({ visibilityProperty: true });
    const opens =
        role === 'tabpanel' ||
        (tag === 'details' && element.getAttribute('open') === null) ||
        (outer.shown && (!shown || element.getAttribute('hidden') !== null) && isPanel(element, controlled));
    return {
        shown,
        folded: outer.folded || (opens && outer.shown),
        ariaHidden: outer.ariaHidden || isAriaHidden(element),
        navigation: outer.navigation || tag === 'nav' || role === 'navigation',
        literal: outer.literal || LITERAL.has(tag),
        framed: outer.framed,
        heading:
            tag.length === 2 && tag[0] === 'h' && tag[1] <= '6'
                ? Math.max(Number(tag[1]), outer.framed ? 2 : 1)
                : outer.heading,
        within: outer.within || (STRUCTURES.get(tag) ?? ''),
    };
}

/** @type {(areaSelector: string) => Scan} */
export function scanDocument(areaSelector) {
    /** @type {Scan} */
    const scan = { found: [], blocks: [], areas: [], anchors: new Set(), roots: [document] };
    const candidates = new Set(document.querySelectorAll(areaSelector));
    const controlled = controlledIds();
    /** @type {Block | null} */
    let open = null;
    /** @type {Element | null} */
    let lastParent = null;

    /** @type {(text: string, element: Element, place: Place) => void} */
    const addText = (text, element, place) => {
        if (!open && !/\S/.test(text)) return;
        if (!open) scan.blocks.push((open = { kind: 'text', text: '', prose: '', words: '', element, place }));
        open.text += text;
        open.prose += place.literal ? ' ' : text;
        open.words += place.literal ? ' ' : element === lastParent ? text : ` ${text}`;
        lastParent = element;
    };

    /** @type {(element: Element, tag: string, role: string | null, place: Place) => void} */
    const note = (element, tag, role, place) => {
        const id = element.getAttribute('id');
        if (id && !place.framed) scan.anchors.add(id);
        if (DESCRIBED.has(tag) || role === 'button' || role === 'link') scan.found.push({ element, tag, place });
        const kind = STRUCTURES.get(tag);
        if (kind && (place.shown || place.folded))
            scan.blocks.push({ kind, text: '', prose: '', words: '', element, place });
        if (!element.shadowRoot) return;
        scan.roots.push(element.shadowRoot);
        if (place.framed) return;
        for (const inner of element.shadowRoot.querySelectorAll(areaSelector)) candidates.add(inner);
    };

    /** @type {(element: Element, outer: Place) => void} */
    const visit = (element, outer) => {
        const tag = element.localName;
        if (isSkipped(element, tag)) return;
        if (tag === 'br') return addText(' ', element, outer);
        const role = element.getAttribute('role');
        const place = placeOf(element, tag, role, outer, controlled);
        const breaksText = !INLINE.has(tag) && tag !== 'img' && (place.shown || place.folded);
        if (breaksText) open = null;
        const start = scan.blocks.length;
        note(element, tag, role, place);
        const hasText = (place.shown || place.folded) && !TEXTLESS.has(tag);
        const framed = ownDocumentIn(element, tag);
        if (framed) scan.roots.push(framed);
        const inner = framed ? { ...place, framed: true, within: outer.within } : place;
        for (const child of childrenOf(element)) {
            if (child instanceof Element) visit(child, inner);
            else if (hasText && child instanceof Text) addText(child.data, element, place);
        }
        if (breaksText) open = null;
        if (candidates.has(element)) scan.areas.push({ element, start, end: scan.blocks.length });
    };

    const top = {
        shown: true,
        folded: false,
        ariaHidden: false,
        navigation: false,
        literal: false,
        framed: false,
        heading: 0,
        within: '',
    };
    if (document.documentElement) visit(document.documentElement, top);
    return scan;
}

export const shownBlocks = () => scanDocument('body').blocks.filter(({ place }) => place.shown);
