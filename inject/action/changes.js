// Compares what the page shows before and after an action. A changed attribute or class is nothing until it shows.
import { scheduledWork } from '../collector/ask_hook.js';
import { finishAnimations, nextFrame, sleep } from '../collector/motion.js';
import { elementAt, takesClick } from '../element/hit.js';
import { isBarred } from '../element/role.js';
import { selectorOf } from '../element/selector.js';
import { isWithin, ownDocuments, queryEach, tidy, windowOf } from '../element/tree.js';
import { isEndless, isShown, targetOf, walkInSight } from '../element/visibility.js';
import { toneOfPage } from '../look/tone.js';
import { hashOf } from '../text.js';
import { noteOpened, noteStart } from './aftermath.js';
import { controlLabelOf, describeForGuard, findControls, shapeOf } from './controls.js';
import { formResult, noteForm } from './form/refusal.js';
import { describeControls } from './listing.js';
import { hasListChanged, listChanges, noteLists, refilledBoxes } from './lists.js';
import { isRestless, msUntilDue, pauseTimers, resumeTimers, watchIdlePage } from './restless.js';
import { focusedElement } from './scripts/inputs.js';
import { noteStates, stateChanges } from './states.js';
import { aimed, arrival, notes, routeOf } from './target.js';
import { findOtherUses } from './uses.js';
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
const RESUMED_MS = 500;
const CAROUSELS =
    '[aria-roledescription=carousel i], .carousel, .swiper, .slick-slider, .splide, .glide, .embla, marquee';
const PICTURES = new Set('audio canvas embed iframe img object svg video'.split(' '));

/**
 * @type {{shown: Snapshot, controls: Set<Element>, scrollY: number, route: string, isCareful: boolean,
 *     listsRevealed: boolean, expected: string | null} | null}
 */
let before = null;
let knownKinds = new Set();
/** The browser refused a form, copied text or went full screen, or a field got the focus. */
let hadSideEffect = false;
let showedAtFirst = false;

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
    if (text) return text.replaceAll(location.host, 'host').replace(/\d+:\d\d(:\d\d)?/g, '0:00');
    if (aimed.element && isWithin(element, aimed.element)) return '';
    if (PICTURES.has(tag))
        return `${NOT_TEXT}${tag} ${element.getAttribute('src')?.slice(-200)} ${element instanceof HTMLMediaElement && element.paused}`;
    return style.backgroundImage.startsWith('url(') ? `${NOT_TEXT}${style.backgroundImage.slice(-200)}` : '';
}

/** @type {Element[] | null} They turn too seldom to be caught at it. */
let carousels = null;

export function takeSnapshot() {
    carousels ??= queryEach(ownDocuments(), CAROUSELS).filter(isShown);
    const turning = new Set(carousels.filter((carousel) => !carousel.contains(aimed.element)));
    const spinning = new Set(
        ownDocuments()
            .flatMap((page) => page.getAnimations())
            .filter(isEndless)
            .map(targetOf),
    );
    /** @type {Snapshot} */
    const shown = new Map();
    /** @type {(what: string, x: number, y: number) => unknown} */
    const add = (what, x, y) => shown.get(what)?.push({ x, y }) ?? shown.set(what, [{ x, y }]);
    add(`${NOT_TEXT}${toneOfPage()}`, 0, 0);
    walkInSight((seen) => {
        const { element, tag, style, box } = seen;
        if (
            turning.has(element) ||
            (aimed.isField && element === aimed.element) ||
            element.getAttribute('role') === 'tooltip'
        )
            return false;
        const isMoving = isRestless(element) || spinning.has(element);
        if (isMoving && element.querySelectorAll('*').length < MAX_RESTLESS_ELEMENTS) return false;
        if (tag === 'html' || tag === 'body' || tag === 'main')
            add(`${NOT_TEXT}${tag} ${style.color} ${style.backgroundColor} ${style.filter}`, 0, 0);
        // The walk leaves out most of its words.
        if (tag === 'pre' && element.firstElementChild && !isMoving)
            add(`${NOT_TEXT}${tag} ${hashOf(element.textContent)}`, 0, 0);
        const what = seen.isExposed && style.opacity !== '0' && !isMoving ? contentOf(seen) : '';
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

/** @type {(control: Control) => string} */
const labelAndShapeOf = (control) => `${control.use} ${controlLabelOf(control)} ${shapeOf(control.element)}`;

/** @param {Event} event */
function noteFocus(event) {
    const [target] = event.composedPath();
    if (!(target instanceof Element) || !aimed.element || aimed.element instanceof HTMLLabelElement) return;
    hadSideEffect ||= !isWithin(target, aimed.element) && target.matches('input, textarea');
}

const noteSideEffect = () => (hadSideEffect = true);

/** Before each action, since the one before it may have brought a frame. A listener is only added once. */
function listenForSideEffects() {
    for (const view of ownDocuments().map(windowOf)) {
        for (const name of ['invalid', 'copy', 'fullscreenchange']) view.addEventListener(name, noteSideEffect, true);
        view.addEventListener('focusin', noteFocus, true);
    }
}

/**
 * The mouse is over the control. Says whether it still is the one that a click would reach.
 * @param {{x: number, y: number, idleMs: number, isCareful: boolean, listsRevealed: boolean, expected: string | null,
 *     barred: string[]}} options
 */
export async function beforeAction({ x, y, idleMs, barred, ...options }) {
    const isBusy = idleMs > 0 && (await watchIdlePage(idleMs));
    if (options.isCareful) pauseTimers();
    finishAnimations();
    const { controls } = findControls();
    const elements = new Set(controls.map(({ element }) => element));
    const hit = elementAt({ x, y });
    const { element } = aimed;
    if (!element) return { isAimed: false };
    const isPointedAt = !aimed.goesOn && element !== document.body;
    if (isPointedAt && (!hit || !takesClick(element, hit, (each) => elements.has(each)) || isBarred(hit, barred)))
        return { isAimed: false };
    aimed.point = { x, y };
    const all = [...controls, ...findOtherUses({ isLater: true })];
    if (before === null) knownKinds = new Set(all.filter(({ link }) => !link).map(labelAndShapeOf));
    listenForSideEffects();
    const shown = takeSnapshot();
    before = { shown, controls: new Set(all.map((control) => control.element)), scrollY, route: routeOf(), ...options };
    if (!aimed.goesOn) noteStart(elements, shown);
    noteLists();
    noteStates(element);
    noteForm(element);
    const texts = [...shown.keys()].filter((what) => !what.startsWith(NOT_TEXT));
    notes.outcome = { isRestless: isBusy, shownBefore: hashOf(texts.join()) };
    hadSideEffect = showedAtFirst = false;
    arrival.hasActed = true;
    const showsExpected = options.expected !== null && shown.has(options.expected);
    return { isAimed: true, control: isPointedAt ? describeForGuard(element) : undefined, showsExpected };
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

/** @type {(lingerMs: number, expectsList: boolean) => Promise<ReturnType<typeof effectSoFar>>} */
async function awaitEffect(lingerMs, expectsList) {
    let effect = effectSoFar();
    const hasCome = () => (effect.shows || showedAtFirst) && (!expectsList || hasListChanged());
    // A save that can be undone may wait for seconds without a sign.
    const limitMs = lingerMs && Math.max(lingerMs, msUntilDue() + LINGER_STEP_MS);
    for (let waited = 0; waited < limitMs && !hasCome(); waited += LINGER_STEP_MS) {
        await sleep(LINGER_STEP_MS);
        effect = effectSoFar();
    }
    if (lingerMs === 0 || hasCome() || !before?.expected || !resumeTimers()) return effect;
    // The page may draw on a timer of its own. Anything but the expected text could be that timer's own doing.
    await sleep(RESUMED_MS);
    const late = effectSoFar();
    return late.came.includes(before.expected) ? late : effect;
}

/** @param {{lingerMs: number, expectsList: boolean, barred: string[]}} options */
export async function afterAction({ lingerMs, expectsList, barred }) {
    if (finishAnimations()) await nextFrame();
    const { came, went, moved, shows } = await awaitEffect(lingerMs, expectsList);
    const isRouted = routeOf() !== before?.route;
    const lists = listChanges(shows || went.length > 0);
    const refilled = refilledBoxes(lists);
    const isRevealed = (/** @type {Control} */ control) =>
        !control.link &&
        !before?.controls.has(control.element) &&
        !refilled.some((box) => isWithin(control.element, box)) &&
        !knownKinds.has(labelAndShapeOf(control));
    const hasChanged = shows && !isRouted;
    const controls = hasChanged ? findControls().controls : [];
    const revealed = hasChanged ? [...controls, ...findOtherUses({ isLater: true })].filter(isRevealed) : [];
    const focused = focusedElement();
    return {
        ...formResult(),
        ...notes.outcome,
        shows: shows || showedAtFirst,
        isRouted,
        came: summarize(came),
        went: summarize(went),
        moved: summarize(moved),
        lists,
        states: isRouted
            ? []
            : stateChanges({ withUnchanged: Boolean(before?.isCareful), chosen: notes.outcome.value }),
        focus: focused && selectorOf(focused),
        hasOpened: hasChanged && !aimed.goesOn && noteOpened(controls) !== null,
        newControls: revealed.filter(({ use }) => use !== 'hover').length,
        revealed: before?.listsRevealed ? describeControls(revealed, barred) : [],
    };
}
