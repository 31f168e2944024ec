// Describes every element of the drawn page: what it is, where it is, and how it is styled.
import { TARGET_ATTRIBUTES } from '../collector/scan.js';
import { marksWithin, withoutRepeatedMarks } from '../element/marks.js';
import { labelOf } from '../element/name.js';
import { linesOf, rectOf } from '../element/place.js';
import { controlsOfKind, isDisabled } from '../element/role.js';
import { idOf, selectorStep } from '../element/selector.js';
import { UNDRAWN, childrenOf, frameAround, isElement, isInjected, isWording, rootOf, tidy } from '../element/tree.js';
import { isRendered } from '../element/visibility.js';
import { restyleForFrame, scrollerOf } from './frames.js';
import { describeImage } from './images.js';
import { layersOf, readStyling } from './styles.js';
/** @import { StyleTable, Styling } from './styles.js' */

const SKIPPED = new Set([...UNDRAWN, 'link', 'meta', 'br', 'wbr', 'source']);
const LEAVES = new Set(['svg', 'math', 'select', 'textarea', 'video', 'audio', 'canvas', 'object']);
const CONTROLS = controlsOfKind('link', 'button', 'opener', 'toggle', 'field');
const PLAIN_TAGS = new Set(['code', 'div', 'li', 'p', 'span', 'td']);
const TEXT_CHARS = 120;
const MAX_LINES = 60;

/**
 * One element as model/gathered/look.h has it. Other elements are named by their index in the list.
 * @typedef {object} Drawn
 * @property {string} tag
 * @property {number} parent In the tree as drawn, with shadow roots and slots resolved.
 * @property {number} uid Its idOf().
 * @property {string} step The end of its selector.
 * @property {number} [owner] Whose selector `step` goes on from, where that is not the parent.
 * @property {string[]} flags Those of model/record/look.c.
 * @property {number} [container]
 * @property {number} [opens]
 * @property {number} [hit]
 * @property {number} [state]
 * @property {string} [id]
 * @property {string} [classes]
 * @property {string} [role]
 * @property {string} [type]
 * @property {string} [label]
 * @property {string} [text]
 * @property {string} [source]
 * @property {string} [pixels]
 * @property {number} [style]
 * @property {number[]} [box]
 * @property {number[]} [lines]
 * @property {number[]} [layers]
 * @property {number[]} [scroll]
 * @property {number[]} [image]
 */

/**
 * @typedef {object} Drawing
 * @property {Element[]} elements
 * @property {Drawn[]} drawn
 * @property {Map<Element, number>} indexes
 * @property {Text[][]} texts The own texts of each element.
 * @property {Set<string>} clipped The lists that were cut at their limit.
 */

/** @param {string | null | undefined} text */
const excerpt = (text) => tidy(text, TEXT_CHARS) || undefined;

/** @type {(element: Element, name: string) => string | undefined} */
const optional = (element, name) => element.getAttribute(name) ?? undefined;

/**
 * Lists the elements in drawing order, or returns null when there are more than `limit`.
 * @param {number} limit
 * @returns {Drawing | null}
 */
export function listElements(limit) {
    /** @type {Drawing} */
    const drawing = { elements: [], drawn: [], indexes: new Map(), texts: [], clipped: new Set() };
    /** @type {[Element, number, import('../element/marks.js').Marks][]} */
    const waiting = [[document.documentElement, -1, null]];
    for (let next = waiting.pop(); next; next = waiting.pop()) {
        const [element, parent, around] = next;
        const index = drawing.elements.push(element) - 1;
        if (index >= limit) return null;
        drawing.indexes.set(element, index);
        const { from, step } = selectorStep(element);
        const owner = from && from !== drawing.elements[parent] ? drawing.indexes.get(from) : undefined;
        drawing.drawn.push({ tag: element.localName, parent, uid: idOf(element), step, owner, flags: [] });
        const children = LEAVES.has(element.localName) ? [] : childrenOf(element);
        drawing.texts.push(element.localName === 'iframe' ? [] : children.filter(isWording));
        const marks = marksWithin(element.localName, around);
        for (const child of withoutRepeatedMarks(element, children.filter(isElement), marks).reverse())
            if (!SKIPPED.has(child.localName) && !isInjected(child)) waiting.push([child, index, marks]);
    }
    return drawing;
}

/** @type {(element: Element, names: string[]) => number | undefined} A hash of the attributes by which scripts show and hide it, but for its classes. */
function stateOf(element, names) {
    let hash;
    for (const name of names) {
        if (/^(id|class|href|src|srcset|alt|title|action)$/.test(name)) continue;
        const written = `${name}=${element.getAttribute(name)}`.slice(0, TEXT_CHARS);
        for (let at = 0; at < written.length; at++) hash = ((hash ?? 0) * 31 + written.charCodeAt(at)) % 999983;
    }
    return hash;
}

/**
 * The element that a control says it shows or hides.
 * @param {Element} control
 */
function openedBy(control) {
    for (const name of [...TARGET_ATTRIBUTES, 'href']) {
        const value = optional(control, name);
        const id = name === 'href' ? value?.match(/^#(.+)/)?.[1] : value?.replace(/^#/, '').split(' ')[0];
        const target = id && rootOf(control).getElementById(id);
        if (target) return target;
    }
    return null;
}

/**
 * @param {Element} element
 * @param {Drawn} drawn
 * @param {Drawing} drawing
 */
function describeIdentity(element, drawn, drawing) {
    const names = element.getAttributeNames();
    drawn.classes = optional(element, 'class')?.trim().split(/\s+/).slice(0, 60).join(' ');
    drawn.state = stateOf(element, names);
    // Most of a page's elements are of this sort, and no more is to be said of them.
    if (PLAIN_TAGS.has(drawn.tag) && names.every((name) => name === 'class' || name === 'style')) return;
    const isControl = element.matches(CONTROLS);
    if (isControl) drawn.flags.push('control');
    if (isControl || names.length > 0) {
        drawn.id = optional(element, 'id');
        drawn.role = optional(element, 'role');
        drawn.label = excerpt(labelOf(element));
        drawn.source = excerpt(optional(element, 'href') ?? optional(element, 'action') ?? optional(element, 'name'));
        if (isDisabled(element)) drawn.flags.push('disabled');
        if (element.matches('[aria-hidden=true], img[alt=""]')) drawn.flags.push('decorative');
        if (element.matches(':modal, :popover-open, [aria-modal=true]')) drawn.flags.push('modal');
        if (element.matches('[aria-expanded=false], [aria-haspopup], [data-toggle], [data-bs-toggle]'))
            drawn.flags.push('toggle');
    }
    if (element instanceof HTMLDetailsElement && !element.open) drawn.flags.push('toggle');
    if (isControl) drawn.opens = drawing.indexes.get(openedBy(element) ?? document.head);
    if (element instanceof HTMLInputElement || element instanceof HTMLButtonElement) drawn.type = element.type;
    if (element instanceof HTMLImageElement || element instanceof HTMLIFrameElement) {
        const source = ('currentSrc' in element && element.currentSrc) || element.src;
        drawn.source = source.startsWith('data:') ? source.slice(0, TEXT_CHARS) : source.slice(-2 * TEXT_CHARS);
    }
}

/** How far the page is scrolled, which is slow to ask for each box. */
export const pageCorner = { x: 0, y: 0 };

/** @param {DOMRect} rect */
export function pageRect({ left, top, right, bottom }) {
    const { x, y } = pageCorner;
    return [Math.round(left + x), Math.round(top + y), Math.round(right + x), Math.round(bottom + y)];
}

/** @type {(element: Element, drawn: Drawn, texts: Text[]) => void} Reads its own text, and the box of each line. */
function describeText(element, drawn, texts) {
    if (element instanceof HTMLInputElement && ['submit', 'button', 'reset'].includes(element.type)) {
        drawn.text = excerpt(element.value);
        drawn.lines = drawn.box;
        return;
    }
    if (texts.length === 0) return;
    drawn.text = excerpt(texts.map((text) => text.data.slice(0, 8 * TEXT_CHARS)).join(' '));
    if (drawn.style === undefined || element.matches('details:not([open])')) return;
    // Loops, because flatMap is several times slower, and this runs for every text.
    const lines = (drawn.lines = /** @type {number[]} */ ([]));
    for (const text of texts.slice(0, MAX_LINES))
        for (const line of linesOf(text)) if (lines.length < 4 * MAX_LINES) lines.push(...pageRect(line));
}

/**
 * @param {Element} element
 * @param {Drawn} drawn
 * @param {Drawing} drawing
 * @param {StyleTable} styles
 * @param {Styling | undefined} known
 */
function describeBox(element, drawn, drawing, styles, known) {
    const parent = drawing.drawn[drawn.parent];
    if (parent && parent.style === undefined) return;
    if (!isRendered(element)) return;
    const { style, flags } = known ?? readStyling(element, styles);
    drawn.style = style;
    drawn.flags.push(...flags);
    drawn.box = pageRect(rectOf(element));
    restyleForFrame(element, drawn, styles);
    if (!element.checkVisibility({ contentVisibilityAuto: true }) && element.checkVisibility())
        drawn.flags.push('unsettled');
    const inline = element.getAttribute('style');
    if (inline) drawn.flags.push('inlineStyle');
    if (inline && /width|height|margin|padding|opacity|--/.test(inline)) drawn.flags.push('inlineSize');
    if (element instanceof HTMLElement && /absolute|fixed/.test(styles.value(drawn.style, 'position'))) {
        drawn.container = drawing.indexes.get(element.offsetParent ?? frameAround(element) ?? document.head);
    }
    if (/auto|scroll/.test(styles.value(drawn.style, 'overflow-x') + styles.value(drawn.style, 'overflow-y'))) {
        const box = scrollerOf(element);
        drawn.scroll = [box.scrollWidth - box.clientWidth, box.scrollHeight - box.clientHeight];
    }
    if (flags.includes('layer')) drawn.layers = layersOf(element);
    if (element instanceof HTMLImageElement) describeImage(element, drawn);
}

/**
 * @param {Drawing} drawing
 * @param {StyleTable} styles
 * @param {Styling[]} known By their indexes, of the elements that need not be read.
 */
export function describeElements(drawing, styles, known) {
    drawing.elements.forEach((element, index) => {
        const drawn = drawing.drawn[index];
        describeIdentity(element, drawn, drawing);
        describeBox(element, drawn, drawing, styles, known[index]);
        describeText(element, drawn, drawing.texts[index]);
    });
}

/**
 * @param {Drawing} drawing
 * @param {Iterable<Element>} elements
 * @param {string} flag
 */
export function flagElements(drawing, elements, flag) {
    for (const element of elements) {
        const drawn = drawing.drawn[drawing.indexes.get(element) ?? -1];
        if (drawn && !drawn.flags.includes(flag)) drawn.flags.push(flag);
    }
}
