// Presses Tab through the page once, and notes which of its controls got the focus.
import {
    clickPointOf,
    closestOf,
    controlsOfKind,
    isBarred,
    isDisabled,
    isHtml,
    isVisible,
    parentOf,
    queryAll,
    selectorOf,
} from '../../element.js';
import { hashOf } from '../../text.js';
import { elementsInSight } from '../aftermath.js';
import { findControls, layerOf, titleOf, withoutNumbers } from '../controls.js';
import { notes } from '../target.js';
import { focusedElement } from './inputs.js';
/** @import { Context, Input, Script } from '../script.js' */

const CONTROLS = controlsOfKind('link', 'button', 'opener', 'toggle', 'field');
const ARROW_GROUPS =
    '[role=toolbar], [role=tablist], [role=menu], [role=menubar], [role=radiogroup], [role=listbox], [role^=tree], [role=grid]';
// These have several stops of their own, or take Tab as text.
const KEEP_FOCUS =
    'iframe, object, embed, audio, video, [type^=date], [type=time], [type=month], [type=week], textarea, [contenteditable]';
const DISABLED_CLASS = /[-_]disabled(\s|$)/;
const MAX_STOPS = 250;
const MAX_STOPS_WITHIN = 25;
const MAX_TRIED_GROUPS = 8;
const MAX_SKIPPED = 50;

/** The page is the target. Its kind says which sorts of control it has, and how many of them take the focus. */
export function findPage() {
    const all = /** @type {HTMLElement[]} */ (queryAll(document, `${CONTROLS}, [tabindex]`).filter(isVisible));
    // An anchor without an address claims a place in the order, but has none.
    const orderOf = (/** @type {HTMLElement} */ each) =>
        each.matches('a:not([href], [tabindex])') ? -1 : each.tabIndex;
    const sorts = new Set(
        all.map((each) => [each.localName, each.role, orderOf(each), parentOf(each)?.localName].join()),
    );
    const kind = `${all.filter((each) => orderOf(each) >= 0).length} ${hashOf([...sorts].sort().join())}`;
    return document.body ? [{ element: document.body, name: 'the page', kind }] : [];
}

/** Those that a visitor with a mouse could use. */
function controlsInSight() {
    const seen = elementsInSight();
    // A label stands in for a box that is not drawn.
    const labels = queryAll(document, 'label').filter((label) => {
        const { control } = /** @type {HTMLLabelElement} */ (label);
        return control?.matches(controlsOfKind('toggle')) && !seen.has(control) && !isDisabled(control);
    });
    const all = new Set([
        ...findControls().controls.map(({ element }) => element),
        ...queryAll(document, CONTROLS),
        ...labels,
    ]);
    const isLeftOut = (/** @type {Element} */ outer) =>
        outer.matches('[aria-hidden=true]') ||
        isDisabled(outer, 'styled') ||
        DISABLED_CLASS.test(outer.getAttribute('class') ?? '');
    return [...all].filter((element) => seen.has(element) && !closestOf(element, isLeftOut));
}

/** @type {() => AsyncGenerator<Input, void>} Goes to the first stop, wherever the page has put the focus. */
async function* tabFromTop() {
    const root = document.documentElement;
    const had = root.getAttribute('tabindex');
    root.tabIndex = 1;
    root.focus({ preventScroll: true });
    yield { key: 'Tab' };
    if (had === null) root.removeAttribute('tabindex');
    else root.setAttribute('tabindex', had);
}

/**
 * Adds each stop to `stops`. Gives the one at which it gave up, or null if it came to the end, or round again.
 * @type {(stops: Set<Element>, context: Context) => AsyncGenerator<Input, Element | null>}
 */
async function* tabThrough(stops, context) {
    yield* tabFromTop();
    let [last, repeats] = [/** @type {Element | null} */ (null), 0];
    for (let count = 0; ; count++) {
        const focused = focusedElement() === document.documentElement ? null : focusedElement();
        repeats = focused === last ? repeats + 1 : 0;
        const mayKeep = focused?.matches(`${KEEP_FOCUS}, :not(${CONTROLS}, [tabindex])`);
        // A dialog or a banner may keep the focus to itself, once it has it.
        if (focused && stops.has(focused) && !(mayKeep && repeats > 0))
            return layerOf(focused) && focused !== [...stops][0] ? focused : null;
        if (!focused && repeats > 1) return null;
        if (focused) stops.add(focused);
        if (repeats > MAX_STOPS_WITHIN || count >= MAX_STOPS || context.isLate) return focused ?? document.body;
        last = focused;
        yield { key: 'Tab' };
    }
}

/** @type {(stops: Set<Element>, controls: Element[]) => (control: Element) => boolean} Also by its child or wrapper. */
function reachedBy(stops, controls) {
    /** @type {(elements: Iterable<Element>) => Map<Element, number>} How many of them each element is or holds. */
    const countAround = (elements) => {
        const counts = new Map();
        for (const element of elements) closestOf(element, (outer) => !counts.set(outer, (counts.get(outer) ?? 0) + 1));
        return counts;
    };
    const [stopsIn, controlsIn] = [countAround(stops), countAround(controls)];
    const addresses = new Set(
        [...stops].flatMap((stop) => (isHtml(stop, 'a') && !stop.href.endsWith('#') ? stop.href : [])),
    );
    const radios = new Set(
        [...stops].flatMap((stop) => (stop.matches('[type=radio i]') ? stop.getAttribute('name') : [])),
    );
    return (control) => {
        const own = (isHtml(control, 'label') && control.control) || control;
        const standsFor = (/** @type {Element} */ outer) =>
            (stops.has(outer) && (outer.matches(CONTROLS) || controlsIn.get(outer) === 1)) ||
            (outer.matches(ARROW_GROUPS) && stopsIn.has(outer));
        return (
            stopsIn.has(own) ||
            closestOf(own, standsFor) !== null ||
            (isHtml(own, 'a') && /^http/.test(own.href) && addresses.has(own.href)) ||
            (own.matches('[type=radio i]') && radios.has(own.getAttribute('name')))
        );
    };
}

/**
 * A group without a role only shows itself by moving the focus. Gives those that are in no such group.
 * @type {(skipped: Element[], stops: Set<Element>, context: Context) => AsyncGenerator<Input, Element[]>}
 */
async function* withoutArrowGroups(skipped, stops, { barred }) {
    const entries = [...stops].filter(
        (stop) => !stop.matches(controlsOfKind('field', 'editor')) && !isBarred(stop, barred),
    );
    /** @type {Map<Element, boolean>} By the group's element. */
    const moves = new Map();
    const groupOf = (/** @type {Element} */ control) =>
        closestOf(control, (outer) => entries.some((entry) => outer.contains(entry)));
    for (const group of skipped.filter((control) => control.matches('[tabindex="-1"]')).map(groupOf)) {
        if (!group || moves.has(group) || moves.size >= MAX_TRIED_GROUPS) continue;
        const entry = /** @type {HTMLElement} */ (entries.find((each) => group.contains(each)));
        entry.focus();
        for (const key of ['ArrowRight', 'ArrowDown', 'ArrowLeft']) if (focusedElement() === entry) yield { key };
        moves.set(group, focusedElement() !== entry);
    }
    return skipped.filter((control) => !moves.get(groupOf(control) ?? control));
}

/** @type {(control: Element) => boolean} */
function takesMouse(control) {
    control.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
    return control.isConnected && !clickPointOf(control).isCovered;
}

/** @type {Script} */
export async function* tab(context) {
    const place = { left: scrollX, top: scrollY };
    const controls = controlsInSight();
    const names = new Map(controls.map((control) => [control, titleOf(control)]));
    /** @type {Set<Element>} */
    const stops = new Set();
    const end = yield* tabThrough(stops, context);
    const isReached = reachedBy(stops, controls);
    const wasPassed = (/** @type {Element} */ control) =>
        !end || end.compareDocumentPosition(control) === Node.DOCUMENT_POSITION_PRECEDING;
    const isHeld = context.isInterrupted || (stops.size > 0 && [...stops].every(layerOf));
    const missed = isHeld ? [] : controls.filter((control) => !isReached(control) && wasPassed(control));
    const skipped = yield* withoutArrowGroups(missed.slice(0, MAX_SKIPPED), stops, context);
    /** @type {(control: Element, isReached: boolean) => object} */
    const describe = (control, reached) => ({
        label: withoutNumbers(names.get(control) ?? ''),
        isReached: reached,
        ...(!reached && { name: names.get(control), selector: selectorOf(control) }),
    });
    notes.outcome.aim = 'reached';
    notes.outcome.stops = [
        ...controls
            .filter(isReached)
            .slice(0, 2 * MAX_STOPS)
            .map((control) => describe(control, true)),
        ...skipped.filter(takesMouse).map((control) => describe(control, false)),
    ];
    /** @type {HTMLElement | null} */ (focusedElement())?.blur();
    scrollTo({ ...place, behavior: 'instant' });
}
