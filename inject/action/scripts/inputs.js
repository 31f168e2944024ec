// The inputs that scripts share.
import { finishAnimations, nextFrame } from '../../collector/motion.js';
import {
    clickPointOf,
    elementAt,
    hasRoom,
    isBarred,
    isDisabled,
    isOnPage,
    isVisible,
    ownDocumentIn,
    queryAll,
} from '../../element.js';
import { describeForGuard } from '../controls.js';
import { aimed } from '../target.js';
/** @import { Context, Input, Inputs } from '../script.js' */

/** @type {(selector: string, scope?: Document | Element) => Element[]} Those that a visitor could use. */
export const findInSight = (selector, scope = document) =>
    queryAll(scope, selector).filter(
        (element) => isVisible(element) && hasRoom(element.getBoundingClientRect()) && isOnPage(element),
    );

/** @type {() => Inputs} */
export async function* settle() {
    yield { settles: true };
    if (finishAnimations()) await nextFrame();
}

/**
 * Gives whether it could be clicked: it is enabled, nothing covers it, and --no-press does not name it.
 * @type {(element: Element, context: Context) => AsyncGenerator<Input, boolean>}
 */
export async function* click(element, { barred }) {
    if (!element.isConnected || isDisabled(element, 'styled') || isBarred(element, barred)) return false;
    if (clickPointOf(element).isCovered)
        element.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
    const { isCovered, ...point } = clickPointOf(element);
    if (isCovered || isBarred(elementAt(point) ?? element, barred)) return false;
    yield { point, clicks: true, control: describeForGuard(element) };
    return true;
}

/** @type {() => Inputs} Presses the target as a plain press would. The guard knows of it already. */
export async function* pressTarget() {
    yield { point: aimed.point, clicks: true };
    yield* settle();
}

/** @type {() => Inputs} */
export async function* pointAway() {
    yield { point: { x: -1, y: -1 } };
}

/** What has the focus, through shadow roots and frames. Null if nothing has. */
export function focusedElement() {
    let focused = document.activeElement;
    for (let inner; focused && (inner = (focused.shadowRoot ?? ownDocumentIn(focused))?.activeElement);)
        focused = inner;
    return focused?.localName === 'body' ? null : focused;
}

/** @type {(field: Element, text: string) => Inputs} Types over what the field has. */
export async function* typeInto(field, text) {
    if (field instanceof HTMLElement && focusedElement() !== field) field.focus();
    // A click may have opened another field, and given that the focus.
    const focused = focusedElement();
    if (!(focused instanceof HTMLInputElement || focused instanceof HTMLTextAreaElement)) return;
    focused.select();
    yield { text };
}
