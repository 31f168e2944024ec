// Compares what the page shows before and after an action. A changed attribute or class is nothing until it shows.
import { scheduledWork } from '../collector/ask_hook.js';
import { finishAnimations, nextFrame, sleep } from '../collector/motion.js';
import { elementAt, takesClick } from '../element/hit.js';
import { isBarred } from '../element/role.js';
import { selectorOf } from '../element/selector.js';
import { isWithin, tidy } from '../element/tree.js';
import { isEndless, isShown, targetOf, walkInSight } from '../element/visibility.js';
import { controlLabelOf, describeControls, describeForGuard, findControls, shapeOf } from './controls.js';
import { aimed, arrival, routeOf } from './target.js';
/** @import { Layout } from '../element/visibility.js' */
/** @import { Control } from './controls.js' */

/** @typedef {Map<string, {x: number, y: number}[]>} Snapshot Each text, picture and field in sight, with its places. */

// Less than this is a neighbour that turned bold.
const MOVED_PIXELS = 16;
const MAX_RESTLESS_ELEMENTS = 60;
const MAX_LISTED_TEXTS = 200;
// Starts the name of a picture or a field, and no text.
const NOT_TEXT = '\n';
const LINGER_STEP_MS = 250;
const CAROUSELS =
    '[aria-roledescription=carousel i], .carousel, .swiper, .slick-slider, .splide, .glide, .embla, marquee';
const PICTURES = new Set('audio canvas embed iframe img object svg video'.split(' '));

/** @type {WeakSet<Node>} Clocks, tickers and carousels. */
const restless = new WeakSet();
/** @type {{shown: Snapshot, controls: Set<Element>, scrollY: number, route: string} | null} */
let before = null;
let knownKinds = new Set();
/** The browser refused a form, copied text or went full screen, or a field got the focus. */
let hadSideEffect = false;
let showedAtFirst = false;

/** @type {(idleMs: number) => Promise<void>} */
async function noteWhatChangesByItself(idleMs) {
    const observer = new MutationObserver((records) => {
        for (const { target } of records) restless.add(target instanceof Text ? (target.parentNode ?? target) : target);
    });
    observer.observe(document, {
        childList: true,
        characterData: true,
        subtree: true,
        attributeFilter: ['style', 'src'],
    });
    await sleep(idleMs);
    observer.disconnect();
}

/** @type {(seen: Layout) => string} */
function contentOf({ element, tag, style, children }) {
    if (element instanceof HTMLInputElement) {
        const pressed = aimed.element instanceof HTMLLabelElement ? aimed.element.control : aimed.element;
        const isOwn =
            element === pressed ||
            (element.type === 'radio' && pressed instanceof HTMLInputElement && pressed.name === element.name);
        return `${NOT_TEXT}input ${element.type} ${element.value} ${isOwn || element.checked}`;
    }
    if (element instanceof HTMLTextAreaElement || element instanceof HTMLSelectElement)
        return `${NOT_TEXT}${tag} ${element.value}`;
    const text = tidy(children.map((child) => (child instanceof Text ? child.data : '')).join(' '), 200);
    if (text) return text.replace(/\d+:\d\d(:\d\d)?/g, '0:00');
    if (aimed.element && isWithin(element, aimed.element)) return '';
    if (PICTURES.has(tag))
        return `${NOT_TEXT}${tag} ${element.getAttribute('src')?.slice(-200)} ${element instanceof HTMLMediaElement && element.paused}`;
    return style.backgroundImage.startsWith('url(') ? `${NOT_TEXT}${style.backgroundImage.slice(-200)}` : '';
}

/** @type {Element[] | null} They turn too seldom to be caught at it. */
let carousels = null;

export function takeSnapshot() {
    carousels ??= [...document.querySelectorAll(CAROUSELS)].filter(isShown);
    const turning = new Set(carousels.filter((carousel) => !carousel.contains(aimed.element)));
    const spinning = new Set(document.getAnimations().filter(isEndless).map(targetOf));
    /** @type {Snapshot} */
    const shown = new Map();
    /** @type {(what: string, x: number, y: number) => unknown} */
    const add = (what, x, y) => shown.get(what)?.push({ x, y }) ?? shown.set(what, [{ x, y }]);
    walkInSight((seen) => {
        const { element, tag, style, box } = seen;
        if (turning.has(element) || element.getAttribute('role') === 'tooltip') return false;
        const isRestless = restless.has(element) || spinning.has(element);
        if (isRestless && element.querySelectorAll('*').length < MAX_RESTLESS_ELEMENTS) return false;
        if (tag === 'html' || tag === 'body' || tag === 'main')
            add(`${NOT_TEXT}${tag} ${style.color} ${style.backgroundColor} ${style.filter}`, 0, 0);
        const what = seen.isExposed && style.opacity !== '0' && !isRestless ? contentOf(seen) : '';
        if (what) add(what, box.left, box.top);
        return true;
    });
    return shown;
}

/** @type {(earlier: Snapshot, now: Snapshot) => {came: string[], went: string[], moved: string[]}} */
function differenceOf(earlier, now) {
    /** @type {(more: Snapshot, fewer: Snapshot) => string[]} */
    const surplus = (more, fewer) =>
        [...more].filter(([what, places]) => places.length > (fewer.get(what)?.length ?? 0)).map(([what]) => what);
    const moved = [...now.keys()].filter((what) => {
        const [old = [], places = []] = [earlier.get(what), now.get(what)];
        const distances = () => places.map(({ x, y }, i) => Math.abs(x - old[i].x) + Math.abs(y - old[i].y));
        return old.length === places.length && distances().some((distance) => distance > MOVED_PIXELS);
    });
    return { came: surplus(now, earlier), went: surplus(earlier, now), moved };
}

/** It `shows` nothing that something went which an earlier action brought, as a menu shuts whatever is pressed. */
function effectSoFar() {
    const { came, went, moved } = differenceOf(before?.shown ?? new Map(), takeSnapshot());
    const lostOwn = went.some((what) => arrival.shown.has(what));
    const shows = came.length > 0 || moved.length > 0 || lostOwn || hadSideEffect || scrollY !== before?.scrollY;
    return { came, went, moved, shows };
}

/** @type {(element: Element) => string} */
const labelAndShapeOf = (element) => `${controlLabelOf(element)} ${shapeOf(element)}`;

/** @param {Event} event */
function noteFocus({ target }) {
    if (target === aimed.element || aimed.element instanceof HTMLLabelElement) return;
    hadSideEffect ||= target instanceof Element && target.matches('input, textarea');
}

/**
 * The mouse is over the control. Says whether it still is the one that a click would reach.
 * @param {{x: number, y: number, idleMs: number, expected: string | null, barred: string[]}} options
 */
export async function beforeAction({ x, y, idleMs, expected, barred }) {
    if (idleMs > 0) await noteWhatChangesByItself(idleMs);
    finishAnimations();
    const { controls } = findControls();
    const elements = new Set(controls.map(({ element }) => element));
    const shown = takeSnapshot();
    if (before === null) {
        knownKinds = new Set(controls.filter(({ link }) => !link).map(({ element }) => labelAndShapeOf(element)));
        for (const name of ['invalid', 'copy', 'fullscreenchange'])
            addEventListener(name, () => (hadSideEffect = true), true);
        addEventListener('focusin', noteFocus, true);
    }
    before = { shown, controls: elements, scrollY, route: routeOf() };
    hadSideEffect = showedAtFirst = false;
    const hit = elementAt({ x, y });
    const { element } = aimed;
    if (!hit || !element || !takesClick(element, hit, (each) => elements.has(each)) || isBarred(hit, barred))
        return { isAimed: false };
    arrival.hasActed = true;
    const showsExpected = expected !== null && shown.has(expected);
    return { isAimed: true, control: describeForGuard(element), showsExpected };
}

/** What a timer takes away again, such as "Copied", is gone by the time that the page has settled. */
export async function justAfterAction() {
    await nextFrame();
    if (finishAnimations()) await nextFrame();
    if (scheduledWork().short > 0) showedAtFirst = effectSoFar().shows;
}

/** @param {string[]} changed */
const summarize = (changed) => ({
    count: changed.length,
    texts: changed.filter((what) => !what.startsWith(NOT_TEXT)).slice(0, MAX_LISTED_TEXTS),
});

function focusedElement() {
    let focused = document.activeElement;
    while (focused?.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
    return focused === document.body ? null : focused;
}

/** @param {{lingerMs: number, barred: string[], listsRevealed: boolean}} options */
export async function afterAction({ lingerMs, barred, listsRevealed }) {
    if (finishAnimations()) await nextFrame();
    let effect = effectSoFar();
    for (let waited = 0; waited < lingerMs && !effect.shows && !showedAtFirst; waited += LINGER_STEP_MS) {
        await sleep(LINGER_STEP_MS);
        effect = effectSoFar();
    }
    const { came, went, moved, shows } = effect;
    const isRouted = routeOf() !== before?.route;
    const isRevealed = (/** @type {Control} */ { element, link }) =>
        !link && !before?.controls.has(element) && !knownKinds.has(labelAndShapeOf(element));
    const revealed = listsRevealed && shows && !isRouted ? findControls().controls.filter(isRevealed) : [];
    const focused = focusedElement();
    return {
        shows: shows || showedAtFirst,
        isRouted,
        came: summarize(came),
        went: summarize(went),
        moved: summarize(moved),
        focus: focused && selectorOf(focused),
        revealed: describeControls(revealed, barred),
    };
}
