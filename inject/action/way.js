// Finds a listed control again, and clears the way to it: closes what covers it, and opens the menu that holds it.
import { FRAME_WAIT_MS, finishAnimations, nextFrame, sleep } from '../collector/motion.js';
import { clickPointOf, closestOf, elementAt, findBySelector, isBarred, isDisabled, nameOf } from '../element.js';
import { pattern, word } from '../words.js';
import { isReadyFor } from './aftermath.js';
import { takeSnapshot } from './changes.js';
import {
    addressOf,
    controlLabelOf,
    describeForGuard,
    findControls,
    layerOf,
    titleOf,
    withoutNumbers,
} from './controls.js';
import { aimed, arrival, describeField, routeOf } from './target.js';
import { findForUse } from './uses.js';
/** @import { Move } from './approach.js' */
/** @import { Control } from './controls.js' */
import { acknowledge, agree, close as closeWords, decline, postpone } from '../../model/words.json';

/**
 * @typedef {{use: string, name: string, selector: string, address: string, nth: number, link: string | null, opener: Listed | null}} Listed
 */

const DECLINES = pattern(() => `^${word(decline)}$`);
const CLOSES = pattern(() => `^(${word(closeWords, postpone)}|x)$`);
const CLOSE_ICON = /\b(close|dismiss|fa-times|fa-xmark)\b/i;
const AGREES = pattern(() => `^${word(agree, acknowledge)}[.!]?$`);

/** @type {Move} */
const UNREACHABLE = { move: 'end', problem: 'it could not be reached' };

/** The moves that were made for the present control. */
const tried = new Set();
/** The last action's control, and the move with which it began. */
let last = { selector: '', move: UNREACHABLE };

/**
 * A point at which the element takes a click itself: nothing lies over it, and no other control within it.
 * @type {(element: Element, others: Set<Element>, barred: string[]) => {x: number, y: number} | undefined}
 */
function pointOn(element, others, barred) {
    const intercepts = (/** @type {Element} */ each) =>
        others.has(each) || each.matches('a[href], iframe, select, input[type=file i]');
    const { isCovered, ...point } = clickPointOf(element, { intercepts });
    return isCovered || isBarred(elementAt(point) ?? element, barred) ? undefined : point;
}

/** @type {(wanted: Listed, controls: Control[]) => Element | undefined} */
function findAgain({ use, name, selector, address, nth, link, opener }, controls) {
    const label = withoutNumbers(name);
    const isSame = (/** @type {Control} */ control) =>
        controlLabelOf(control) === label &&
        (link !== null || withoutNumbers(addressOf(control.element)) === withoutNumbers(address));
    const candidates = use === 'press' ? controls.filter((control) => control.link === link) : findForUse(use);
    const [inPlace] = findBySelector(selector);
    if (candidates.some((control) => control.element === inPlace && controlLabelOf(control) === label)) return inPlace;
    const alike = candidates.filter(({ element }) => !(opener && arrival.controls.has(element))).filter(isSame);
    return alike[link ? 0 : nth]?.element;
}

/**
 * The button that closes a dialog or banner. Only one that was open on arrival is agreed to.
 * @type {(controls: Control[], isCandidate: (element: Element) => unknown) => Element[]}
 */
function closersAmong(controls, isCandidate) {
    const buttons = controls
        .flatMap(({ element, link }) => (link ? [] : element))
        .filter((button) => !tried.has(button) && !isDisabled(button, 'styled') && isCandidate(button));
    const hasCloseIcon = (/** @type {Element} */ button) => !nameOf(button) && CLOSE_ICON.test(addressOf(button));
    return [
        ...buttons.filter((button) => DECLINES.test(titleOf(button))),
        ...buttons.filter((button) => CLOSES.test(titleOf(button)) || hasCloseIcon(button)),
        ...buttons.filter((button) => arrival.controls.has(button) && AGREES.test(titleOf(button)) && layerOf(button)),
    ];
}

/** @type {(key: unknown) => boolean} */
const once = (key) => !tried.has(key) && Boolean(tried.add(key));

/** @type {(wanted: Listed, controls: Control[]) => [Listed, Element | undefined]} The control, or else what opens it. */
function nearestOnTheWay(wanted, controls) {
    const element = findAgain(wanted, controls);
    return element || !wanted.opener || tried.has(wanted.opener.selector)
        ? [wanted, element]
        : nearestOnTheWay(wanted.opener, controls);
}

/** @type {(wanted: Listed, controls: Control[], barred: string[]) => Move} */
function moveTowards(wanted, controls, barred) {
    const all = new Set(controls.map(({ element }) => element));
    /** @type {(isCandidate: (element: Element) => unknown) => Move | undefined} */
    const close = (isCandidate) => {
        for (const closer of closersAmong(controls, isCandidate)) {
            const point = pointOn(closer, all, barred);
            if (point && once(closer)) return { move: 'click', ...point };
        }
    };
    const [listed, target] = wanted.use === 'page' ? [wanted, document.body] : nearestOnTheWay(wanted, controls);
    const layer = target && layerOf(target);
    const first = !arrival.hasActed && once('banner') && close((element) => ![null, layer].includes(layerOf(element)));
    if (first) return first;
    if (wanted.use === 'page') return ((aimed.element = document.body), { move: 'act', x: 0, y: 0 });
    if (target && !isDisabled(target, 'styled')) {
        target.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
        const point = pointOn(target, all, barred);
        aimed.element = target;
        aimed.isField = listed.use === 'search' || listed.use === 'choice';
        if (point)
            return listed === wanted
                ? { move: 'act', ...point, field: describeField(target) }
                : (once(listed.selector), { move: 'click', ...point, opener: describeForGuard(target) });
    }
    if (once('escape')) return { move: 'escape' };
    const floats = (/** @type {Element} */ element) =>
        closestOf(element, (outer) => /fixed|absolute/.test(getComputedStyle(outer).position));
    return close((element) => (target ? floats(element) : layerOf(element))) ?? UNREACHABLE;
}

/** @type {(wanted: Listed, isFirstMove: boolean, barred: string[]) => Promise<Move>} */
async function nextMove(wanted, isFirstMove, barred) {
    if (isFirstMove) tried.clear();
    if (finishAnimations()) await nextFrame();
    const { controls } = findControls();
    const history = Reflect.get(window, 'navigation');
    if (arrival.route === null)
        Object.assign(arrival, {
            route: routeOf(),
            historyKey: history?.currentEntry?.key,
            controls: new Set(controls.map(({ element }) => element)),
            shown: takeSnapshot(),
        });
    // A link is as good on the page that the last one led to.
    if (routeOf() === arrival.route || (wanted.link && wanted.link !== location.href && findAgain(wanted, controls)))
        return moveTowards(wanted, controls, barred);
    if (!once('back') || history?.currentEntry?.key === arrival.historyKey) return UNREACHABLE;
    await Promise.race([history.traverseTo(arrival.historyKey).finished.catch(() => {}), sleep(2 * FRAME_WAIT_MS)]);
    return { move: 'settle' };
}

/** @type {(wanted: Listed, verb: string, isFirstMove: boolean, barred: string[]) => Promise<Move>} */
export async function approachListed(wanted, verb, isFirstMove, barred) {
    aimed.goesOn = last.move.move === 'act' && last.selector === wanted.selector && isReadyFor(verb);
    if (!aimed.goesOn) last = { selector: wanted.selector, move: await nextMove(wanted, isFirstMove, barred) };
    return last.move;
}
