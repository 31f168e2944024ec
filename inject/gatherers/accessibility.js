// The links, buttons and fields that have no accessible name, and the elements that axe-core faults.
import { askHook } from '../collector/ask_hook.js';
import { hasBackground } from '../collector/drawn.js';
import {
    closestOf,
    controlsOfKind,
    frameAround,
    hasName,
    hasSize,
    isAccessible,
    isInjected,
    needsAlt,
    ownDocuments,
    selectorOf,
    styleOf,
    tidy,
    windowOf,
} from '../element.js';
/** @import { Scan } from '../collector/scan.js' */
/** @import { Gatherer, Placed } from './common.js' */

const TO_BE_NAMED = { control: controlsOfKind('link', 'button'), field: controlsOfKind('field') };

/**
 * Describes an element by what stays the same from build to build.
 * @type {(element: Element, tag: string) => string}
 */
function describeElement(element, tag) {
    const name = ['href', 'name', 'type', 'role'].find((candidate) => element.getAttribute(candidate));
    const plainClass = [...element.classList].find((candidate) => /^[a-z]+(-[a-z]+)*$/.test(candidate));
    const detail = name ? `[${name}="${tidy(element.getAttribute(name), 100)}"]` : '';
    return tag + (plainClass ? `.${plainClass}` : '') + detail;
}

/** @type {(scan: Scan, wanted: 'control' | 'field') => Placed[]} */
const describeUnnamed = (scan, wanted) =>
    scan.found
        .filter((found) => found.place.shown && !found.place.ariaHidden && found.element.matches(TO_BE_NAMED[wanted]))
        .filter(({ element }) => !hasName(element) && hasSize(element))
        .map(({ element, tag }) => ({ text: describeElement(element, tag), element }));

/** @type {Gatherer} */
export const unnamed = ({ scan, located }) => located('unnamed controls', describeUnnamed(scan, 'control'));

/** @type {Gatherer} */
export const unlabelled = ({ scan, located }) => located('unlabelled fields', describeUnnamed(scan, 'field'));

/**
 * @typedef {{id: string, data?: any}} AxeCheck
 * @typedef {{element: Element, any: AxeCheck[], all: AxeCheck[], none: AxeCheck[]}} AxeNode
 * @typedef {{loadAxe: () => void, axe?: any}} WithAxe `loadAxe` is added to this world only for the a11y pass.
 */

const WCAG_TAGS = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];
// The first is a11y/lang-missing. The others can only ever ask for a review, and one of them is slow.
const LEFT_OUT = [
    'html-has-lang',
    'aria-braille-equivalent',
    'bypass',
    'duplicate-id-aria',
    'form-field-multiple-labels',
    'frame-title-unique',
    'no-autoplay-audio',
    'server-side-image-map',
    'th-has-data-cells',
    'video-caption',
];
const ABOUT_THE_PAGE = ['document-title', 'html-lang-valid', 'html-xml-lang-mismatch', 'meta-refresh', 'meta-viewport'];
const MAX_NAME_CHARS = 60;
const MAX_PER_RULE = 1000;

/**
 * Whether our own gatherers list the element for what this rule of axe's is about.
 * @type {(rule: string, element: Element) => boolean}
 */
function isBasicFault(rule, element) {
    if (rule === 'image-alt') return needsAlt(element);
    const isAboutName = /^(label|input-image-alt|.*(?<!mismatch)-name)$/.test(rule);
    return isAboutName && element.matches(Object.values(TO_BE_NAMED).join()) && hasSize(element) && !hasName(element);
}

/** @type {(node: AxeNode) => {fault?: string, measure?: string}} */
function evidenceOf({ any, all, none }) {
    const found = [...any, ...all, ...none].flatMap(({ data }) => data ?? []);
    const colours = found.find((data) => data.fgColor && data.bgColor);
    if (colours)
        return {
            fault: `${colours.fgColor} on ${colours.bgColor}`,
            measure: `${colours.contrastRatio}:1, needs ${colours.expectedContrastRatio}`,
        };
    const size = found.find((data) => data.minSize && data.width);
    if (size) return { measure: `${size.width} by ${size.height} pixels` };
    // Attributes, roles or child elements, which axe gives as a list or as `values`.
    const names = found.flatMap((data) => (typeof data === 'string' ? data : (data.values ?? data.prohibited ?? [])));
    return { fault: tidy([...new Set(names)].join(', ').replace(/="[^"]*"/g, ''), 200) };
}

/** @type {(element: Element) => string} The ids of findings are made of it, so it must stay as it is. */
function subjectOf(element) {
    if (element.matches('html, body')) return '';
    const given = ['aria-label', 'title', 'alt', 'name', 'href', 'src', 'role'].map((name) =>
        element.getAttribute(name),
    );
    const subject = [element.textContent, ...given].find((text) => text?.trim());
    return tidy(subject, MAX_NAME_CHARS);
}

/** @type {(page: Document) => string[]} */
function rulesLeftOut(page) {
    const frame = frameAround(page);
    if (!frame) return LEFT_OUT;
    // axe takes a frame without a background to be white, whatever shows through it.
    const isPainted = (/** @type {Element} */ element) => hasBackground(styleOf(element));
    const ground = closestOf(page.body ?? page.documentElement, isPainted);
    const isKnown =
        !ground || ground.ownerDocument === page || styleOf(ground).backgroundColor === 'rgb(255, 255, 255)';
    return [...LEFT_OUT, ...ABOUT_THE_PAGE, ...(isKnown ? [] : ['color-contrast'])];
}

/** @type {(page: Document) => boolean} axe needs timers, which a sandbox without scripts does not fire. */
function isAudited(page) {
    const frame = frameAround(page);
    const view = windowOf(page);
    return !frame || (isAccessible(frame) && 'loadAxe' in view && !view.matchMedia('(scripting: none)').matches);
}

/** @type {(page: Document) => Promise<{id: string, nodes: AxeNode[]}[]>} Each frame has its own copy of axe. */
async function runAxe(page) {
    const world = /** @type {WithAxe} */ (/** @type {unknown} */ (windowOf(page)));
    // An element with the id "axe" is a property of the window too.
    if (!world.axe?.run) world.loadAxe();
    // Only the page's own world can see the roles and names that web components give themselves.
    world.axe.externalAPIs({
        getElementInternals: async () => JSON.parse(askHook('internals', windowOf(page)) ?? '[]'),
    });
    const { violations } = await world.axe.run(page, {
        runOnly: WCAG_TAGS,
        rules: Object.fromEntries(rulesLeftOut(page).map((id) => [id, { enabled: false }])),
        reporter: 'no-passes',
        resultTypes: ['violations'],
        elementRef: true,
        selectors: false,
        iframes: false,
        preload: false,
    });
    return violations;
}

/** @type {(page: Document) => Promise<never[]>} A frame that goes takes the audit of it along, which then never ends. */
const frameGoes = (page) => new Promise((resolve) => windowOf(page).addEventListener('pagehide', () => resolve([])));

export async function findViolations() {
    const byRule = await runAxe(document);
    for (const page of ownDocuments().slice(1))
        if (page.defaultView && isAudited(page)) byRule.push(...(await Promise.race([runAxe(page), frameGoes(page)])));
    const found = byRule.flatMap(({ id, nodes }) =>
        nodes
            .slice(0, MAX_PER_RULE)
            .filter(({ element }) => !closestOf(element, isInjected))
            .map((node) => ({
                rule: id,
                selector: selectorOf(node.element),
                tag: node.element.localName,
                classes: tidy(node.element.getAttribute('class')),
                name: subjectOf(node.element),
                basic: isBasicFault(id, node.element),
                ...evidenceOf(node),
            })),
    );
    const isCut = byRule.some(({ nodes }) => nodes.length > MAX_PER_RULE);
    return { found, clipped: isCut ? [`${MAX_PER_RULE} elements for one wcag/ rule`] : [] };
}
