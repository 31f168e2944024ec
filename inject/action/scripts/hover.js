// Points at the target, and looks whether a menu shows. A tooltip or another colour is none.
import { sleep } from '../../collector/motion.js';
import { clickPointOf, closestOf, elementAt, isBarred, isWithin, ownTexts, parentOf, tidy } from '../../element.js';
import { elementsInSight } from '../aftermath.js';
import { describeForGuard } from '../controls.js';
import { OPERABLE } from '../hoverable.js';
import { isRestless } from '../restless.js';
import { aimed, notes, routeOf } from '../target.js';
import { findInSight, focusedElement, pointAway, settle } from './inputs.js';
/** @import { Context, Input, Script } from '../script.js' */

const TOOLTIPS = '[role=tooltip], [class*=tooltip i]';
const TOGGLES = 'button, summary, [role=button]';
const PATIENT_MS = 1500;
const MAX_SAMPLE_CHARS = 60;

/** @type {(element: Element) => string} */
const textOf = (element) =>
    tidy(
        ownTexts(element)
            .map(({ data }) => data)
            .join(' '),
        MAX_SAMPLE_CHARS,
    );

/** @type {(before: Set<Element>, target: Element) => Element[]} The controls and texts that have come into sight. */
const cameSince = (before, target) =>
    [...elementsInSight()].filter(
        (element) =>
            !before.has(element) &&
            (element.matches(OPERABLE) || textOf(element)) &&
            !isRestless(element) &&
            !closestOf(element, (outer) => outer.matches(TOOLTIPS) && !isWithin(target, outer)),
    );

/** @type {(came: Element[]) => boolean} */
const isMenu = (came) =>
    came.some((element) => element.matches(OPERABLE)) ||
    came.filter((element) => element.matches('li') || parentOf(element)?.matches('li')).length > 1;

/**
 * Whether a press shows the menu by itself, without the pointer or the focus holding it open.
 * @type {(context: Context, before: Set<Element>, hasHovered: boolean) => AsyncGenerator<Input, boolean>}
 */
async function* opensByPress(context, before, hasHovered) {
    const { element } = context;
    const route = routeOf();
    // A link may keep leading to its page, while its menu gets a button beside it.
    const toggles = findInSight(TOGGLES, parentOf(element) ?? element).filter((each) => before.has(each));
    const toggle = toggles.length === 1 ? toggles[0] : element;
    const { isCovered, ...point } = clickPointOf(toggle, { intercepts: (inner) => inner.matches(OPERABLE) });
    const isLink = toggle.matches('a[href]:not([href^="#"], [aria-haspopup], [aria-expanded])');
    if (isCovered || (isLink && hasHovered) || isBarred(elementAt(point) ?? toggle, context.barred)) return false;
    yield { point, clicks: true, control: describeForGuard(toggle) };
    yield* settle();
    if (hasHovered) {
        yield* pointAway();
        /** @type {HTMLElement | null} */ (focusedElement())?.blur();
        yield* settle();
    }
    return routeOf() === route && isMenu(cameSince(before, element));
}

/** @type {Script} */
export async function* hoverOver(context) {
    const { element, value } = context;
    yield* pointAway();
    yield* settle();
    const before = elementsInSight();
    const { x, y } = aimed.point;
    // Some menus wait for the pointer to move within their target.
    yield { point: { x: x - 1, y } };
    yield { point: { x, y } };
    yield* settle();
    if (context.isPatient && !isMenu(cameSince(before, element))) await sleep(PATIENT_MS);
    const came = cameSince(before, element);
    // What the reference shows under the pointer may be here all the time.
    const isSpreadOut = () => {
        const around = parentOf(parentOf(element) ?? element) ?? element;
        return [...before].some((each) => each !== element && isWithin(each, around) && textOf(each) === value);
    };
    if (isMenu(came)) Object.assign(notes.outcome, { aim: 'reached', value: came.map(textOf).find(Boolean) });
    else if (came.length === 0 && !isSpreadOut()) notes.outcome.aim = 'missed';
    if (context.isCareful) notes.outcome.hasOtherWay = yield* opensByPress(context, before, isMenu(came));
    yield* pointAway();
}
