// Measures in the live page what a finding about its look says, so that it shows whether an edit of a style ends it.
import { TRANSPARENT } from '../collector/drawn.js';
import { Scroller } from '../collector/motion.js';
import {
    clickPointOf,
    closestOf,
    intersection,
    isOpaque,
    isRendered,
    isShown,
    isStyledAway,
    linesOf,
    ownTexts,
    parentOf,
    rectOf,
    styleOf,
    viewportOf,
} from '../element.js';
import { newCanvas } from '../look/styles.js';

/**
 * @typedef {object} Complaint
 * @property {keyof typeof SYMPTOMS} symptom
 * @property {string} property The one that changed, or empty.
 * @property {string} kind Alike for the elements that one template made.
 * @property {string[]} selectors The element that shows the fault, and another that may be to blame.
 * @property {(string | null)[]} [referenceSelectors] The same on the reference, if it has the first.
 *
 * @typedef {number | string} Measure How bad a fault is, with 0 for not at all; or what an element looks like.
 *
 * @typedef {object} Symptom
 * @property {(element: Element, other: Element, property: string) => Measure} measure
 * @property {(property: string) => string[]} usual Patterns of the properties that bring it about, the likeliest first.
 * @property {boolean} [isInherited] Those also do so from an ancestor.
 * @property {boolean} [isDirect] One declaration wins it, so that one can be named although it is not new.
 */

// The limits of the rules in checks/look/rules/.
const MIN_SCROLL_PX = 8;
const MIN_CONTRAST = 1.2;
const MAX_STRETCH = 1.25;
const MIN_LINE_PX = 7;
const SQUEEZED_EMS = 7;
const SQUEEZED_LINES = 5;

const PLACE = ['position', 'z-index', 'inset.*|top|left|right|bottom', 'transform|translate|scale', 'margin.*'];
const SIZE = ['((min|max)-)?(width|height|inline-size|block-size)'];
const HIDING = ['display', 'visibility', 'opacity'];
const BOX = [
    'display',
    'background-color',
    'background-image',
    'border-top',
    'padding',
    'box-shadow',
    'float',
    'width',
];

/** What else sets a property, besides those that start with the same word. */
const ALIASES = new Map([
    ['line-height', 'font'],
    ['gap', '.*-gap'],
    ['width', 'inline-size'],
    ['height', 'block-size'],
    ['align-items', 'place-items'],
    ['justify-content', 'place-content'],
]);

/** @type {(element: Element) => Element[]} Itself first. */
const lineage = (element) => {
    const parent = parentOf(element);
    return [element, ...(parent ? lineage(parent) : [])];
};

/** @type {(element: Element, names: string[]) => string} As computed and not as laid out, so "auto" stays so. */
const valuesOf = (element, names) => names.map((name) => String(element.computedStyleMap().get(name))).join('; ');

/** @type {(element: Element) => boolean} Wherever a visitor can scroll to. */
function takesClicks(element) {
    const scroller = new Scroller();
    const { body, documentElement, scrollingElement } = element.ownerDocument;
    const isLocked = [documentElement, body].some((box) => /hidden|clip/.test(styleOf(box).overflowY));
    for (const box of lineage(element).slice(1)) {
        const isWindow = box === box.ownerDocument.documentElement;
        if (isWindow ? isLocked : !/auto|scroll/.test(styleOf(box).overflowY)) continue;
        const [view, own] = [isWindow ? viewportOf(box) : rectOf(box), rectOf(element)];
        const down = own.top + own.height / 2 - view.top - view.height / 2;
        scroller.move(isWindow ? (scrollingElement ?? box) : box, 0, down);
    }
    const { isCovered } = clickPointOf(element);
    scroller.restore();
    return !isCovered;
}

/** @param {Element} element */
const textLines = (element) => ownTexts(element).flatMap(linesOf);

/** @param {Element} element */
function hiddenness(element) {
    const lines = textLines(element);
    const isSeen = () =>
        !closestOf(element, (each) => isStyledAway(each, styleOf(each))) &&
        (lines.length === 0 || lines.some(({ height, right }) => height > 1 && right > 0)) &&
        takesClicks(element);
    const degrees = [isRendered, isShown, isOpaque, isSeen];
    const failed = degrees.findIndex((holds) => !holds(element));
    return failed < 0 ? 0 : degrees.length - failed;
}

/** @type {(colours: string[]) => number} Of these, painted one over the other. */
function luminance(colours) {
    const paint = newCanvas(1);
    for (const colour of colours) {
        paint.fillStyle = colour;
        paint.fillRect(0, 0, 1, 1);
    }
    const [red, green, blue] = [...paint.getImageData(0, 0, 1, 1).data].map((part) => (part / 255) ** 2.2);
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/** @param {Element} element */
function isInvisible(element) {
    const styles = lineage(element).map((each) => styleOf(each));
    const ground = styles.find((style) => style.backgroundImage !== 'none' || style.backgroundColor !== TRANSPARENT);
    if (ground && ground.backgroundImage !== 'none') return false;
    const scheme = styleOf(document.documentElement).colorScheme;
    const isDark = /dark/.test(scheme) && (!/light/.test(scheme) || matchMedia('(prefers-color-scheme: dark)').matches);
    const behind = [isDark ? '#121212' : '#fff', ...styles.map((style) => style.backgroundColor).reverse()];
    const [back, front] = [luminance(behind) + 0.05, luminance([...behind, styles[0].webkitTextFillColor]) + 0.05];
    return Math.max(back / front, front / back) < MIN_CONTRAST;
}

/** @param {Element} element */
function isDistorted(element) {
    const { naturalWidth, naturalHeight, clientWidth, clientHeight } = /** @type {HTMLImageElement} */ (element);
    const stretch = clientWidth / clientHeight / (naturalWidth / naturalHeight);
    return styleOf(element).objectFit === 'fill' && Math.max(stretch, 1 / stretch) > MAX_STRETCH;
}

/** @type {(element: Element, other: Element) => number} In how many ways. */
function unreadability(element, other) {
    const lines = textLines(element);
    /** @type {(line: DOMRect) => DOMRect} Letters fill about the middle half of a line. */
    const inkOf = ({ x, y, width, height }) => new DOMRect(x, y + height / 4, width, height / 2);
    const inks = lines.map(inkOf);
    const neighbours = other === element ? inks : [...inks, ...textLines(other).map(inkOf)];
    /** @type {(one: DOMRect, another: DOMRect) => boolean} */
    const collide = (one, another) => {
        const { left, top, right, bottom } = intersection(one, another);
        return one !== another && right - left > one.height && bottom - top > 1;
    };
    /** @type {(box: Element) => boolean} */
    const cuts = (box) => {
        const { left, top, right, bottom } = rectOf(box);
        const { overflowX, overflowY } = styleOf(box);
        return inks.some(
            (ink) =>
                (/hidden|clip/.test(overflowX) && (ink.left + ink.height < left || ink.right - ink.height > right)) ||
                (/hidden|clip/.test(overflowY) && (ink.top + 2 < top || ink.bottom - 2 > bottom)),
        );
    };
    const narrowest = SQUEEZED_EMS * parseFloat(styleOf(element).fontSize);
    return [
        inks.some((ink) => neighbours.some((neighbour) => collide(ink, neighbour))),
        lineage(element).some(cuts) || inks.some((ink) => ink.left + ink.height + scrollX < 0),
        lines.every(({ height }) => height < MIN_LINE_PX),
        lines.length >= SQUEEZED_LINES && lines.every(({ width }) => width < narrowest),
    ].filter(Boolean).length;
}

/** @param {Element} element */
const decorationOf = (element) =>
    ['::before', '::after']
        .map((pseudo) => styleOf(element, pseudo))
        .map(({ content, display, opacity, color, background, border }) =>
            content === 'none' ? content : [content, display, opacity, color, background, border].join(),
        )
        .join('; ');

/** @satisfies {Record<string, Symptom>} */
export const SYMPTOMS = {
    changed: {
        measure: (element, _, property) =>
            valuesOf(element, property === 'border-color' ? [property, 'border-width', 'border-style'] : [property]),
        usual: (property) => [property, `${/^-?\w+/.exec(property)}(-.*)?`, ALIASES.get(property) ?? property],
        isInherited: true,
        isDirect: true,
    },
    decoration: { measure: decorationOf, usual: () => ['content', 'background.*', 'border.*', 'color', ...HIDING] },
    shown: { measure: (element) => valuesOf(element, HIDING), usual: () => HIDING, isDirect: true },
    unstyled: {
        measure: (element) => valuesOf(element, BOX) + decorationOf(element),
        usual: () => ['background.*', 'display', 'border.*', 'padding.*', 'content'],
    },
    hidden: {
        measure: hiddenness,
        usual: () => [...HIDING, 'clip.*', ...SIZE, ...PLACE, 'overflow.*', 'font-size', 'text-indent'],
        isInherited: true,
        isDirect: true,
    },
    covered: { measure: (element) => Number(!takesClicks(element)), usual: () => ['pointer-events', ...PLACE] },
    invisible: {
        measure: (element) => Number(isInvisible(element)),
        usual: () => ['color|-webkit-text-fill-color', 'background(-color)?'],
        isInherited: true,
    },
    sideways: {
        measure() {
            const { scrollWidth, clientWidth } = document.scrollingElement ?? document.documentElement;
            return Number(scrollWidth - clientWidth >= MIN_SCROLL_PX);
        },
        usual: () => [...SIZE, 'white-space', ...PLACE],
    },
    distorted: { measure: (element) => Number(isDistorted(element)), usual: () => ['height', ...SIZE, 'aspect-ratio'] },
    unreadable: { measure: unreadability, usual: () => [...SIZE, ...PLACE, 'line-height', 'font-size', 'overflow.*'] },
};
