// Closes the dialog or menu that the target opens: by a control of its own, or by Escape.
import { sleep } from '../../collector/motion.js';
import { isDisabled, isWithin, nameOf } from '../../element.js';
import { pattern, word } from '../../words.js';
import { isOpen, noteOpened, openedLayer } from '../aftermath.js';
import { addressOf, findControls, layerOf, titleOf } from '../controls.js';
import { aimed, notes } from '../target.js';
import { click, pointAway, pressTarget, settle } from './inputs.js';
/** @import { Layer } from '../aftermath.js' */
/** @import { Context, Input, Script } from '../script.js' */
import { close as closeWords, postpone } from '../../../model/words.json';

/** @typedef {(layer: Layer, context: Context) => AsyncGenerator<Input, boolean>} Way Gives whether it could be tried. */

const CLOSES = pattern(() => `^(${word(closeWords)}|x)$`);
const POSTPONES = pattern(() => `^${word(postpone)}$`);
const CLOSE_ICON = /close|dismiss|fa-times|xmark|(lucide|bi|icon)-x\b/i;
const CLOSING_MS = 300;
const PATIENT_CLOSING_MS = 1200;

/** @type {(holder: Element) => Element[]} */
const buttonsIn = (holder) =>
    findControls().controls.flatMap(({ element, link }) =>
        !link && isWithin(element, holder) && !isDisabled(element, 'styled') ? element : [],
    );

/** @type {(layer: Layer) => Element | undefined} Only one that says so, since any other may confirm or destroy. */
function closerOf(layer) {
    const buttons = buttonsIn(layer.element);
    const hasIcon = (/** @type {Element} */ button) => !nameOf(button) && CLOSE_ICON.test(addressOf(button));
    const crosses = buttons.filter((button) => CLOSES.test(titleOf(button)) || hasIcon(button));
    // A cross in a row or on a tag removes that.
    const own = crosses.find((button) => !button.closest('li, tr, [class*=chip i], [class*=badge i], [role=alert]'));
    return own ?? buttons.find((button) => POSTPONES.test(titleOf(button)));
}

/** @type {Way} A menu's own control is the one that opened it. */
async function* pressCloser(layer, context) {
    const isDialog = layer.signs.some(layerOf);
    const closer = closerOf(layer) ?? (isDialog ? undefined : context.element);
    if (!closer) return false;
    notes.outcome.value = titleOf(closer);
    return yield* click(closer, context);
}

/** @type {Way} */
async function* pressEscape() {
    yield { key: 'Escape' };
    return true;
}

/** @type {(layer: Layer, context: Context) => AsyncGenerator<Input, boolean>} */
async function* goesAway(layer, { isPatient }) {
    yield* settle();
    if (!isOpen(layer)) return true;
    // The pointer may hold a menu open, and a script may still be fading it out.
    yield* pointAway();
    await sleep(isPatient ? PATIENT_CLOSING_MS : CLOSING_MS);
    yield* settle();
    return !isOpen(layer);
}

/** @type {() => AsyncGenerator<Input, Layer | null>} */
async function* open() {
    if (aimed.goesOn) return openedLayer();
    yield* pressTarget();
    // A dialog takes the focus, and heeds its buttons, only once its animation has ended.
    yield* settle();
    return noteOpened(findControls().controls);
}

/** @type {(way: Way) => Script} */
const closeBy = (way) =>
    async function* (context) {
        const layer = yield* open();
        if (!layer || context.isInterrupted) return;
        const known = new Set(buttonsIn(document.documentElement));
        // A first try may come too early, or close only a list or a tooltip within it.
        for (let tries = context.isPatient ? 2 : 1; tries > 0; tries--) {
            if (!(yield* way(layer, context))) return;
            const isClosed = yield* goesAway(layer, context);
            const asksFirst = !isClosed && buttonsIn(document.documentElement).some((button) => !known.has(button));
            notes.outcome.aim = isClosed ? 'reached' : asksFirst || context.isInterrupted ? 'unknown' : 'missed';
            if (notes.outcome.aim !== 'missed') return;
        }
    };

export const dismiss = closeBy(pressCloser);
export const escape = closeBy(pressEscape);
