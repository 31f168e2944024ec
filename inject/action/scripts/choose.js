// Chooses another option of a select or a combobox. The buttons of a radio group are pressed like any other.
import { isDisabled, isWithin, nameOf, tidy } from '../../element.js';
import { describeForGuard } from '../controls.js';
import { notes } from '../target.js';
import { click, findInSight, settle } from './inputs.js';
import { isSearchField, itemsNear, sharesAmong } from './type.js';
/** @import { Context, Input, Script } from '../script.js' */

export const CHOICES = 'select, [role=combobox], [aria-haspopup=listbox]';
const OPTIONS = '[role=option]';
const MAX_OPTION_CHARS = 60;

export function findChoices() {
    const all = findInSight(CHOICES).filter((element) => !isSearchField(element));
    return all
        .filter(
            (element, i) =>
                !(element instanceof HTMLSelectElement && element.length < 2) &&
                !(i > 0 && isWithin(element, all[i - 1])),
        )
        .map((element) => ({ element }));
}

/** @type {(option: Element) => string} */
const wordingOf = (option) =>
    option instanceof HTMLOptionElement ? tidy(option.label, MAX_OPTION_CHARS) : nameOf(option, MAX_OPTION_CHARS);

/**
 * One that is not chosen yet; if there is one, that which some items of the page's list have.
 * @type {<T extends Element>(options: T[], items: string[][], wished: string | null) => T | undefined}
 */
function otherOption(options, items, wished) {
    const shareOf = sharesAmong(items);
    const others = options.filter(
        (option) =>
            /[\p{L}\p{N}]/u.test(wordingOf(option)) &&
            !isDisabled(option) &&
            !option.matches(':checked, [aria-selected=true], [hidden], [value=""], [data-value=""]'),
    );
    const narrows = (/** @type {string} */ text) => /\p{L}/u.test(text) && shareOf(text) > 0 && shareOf(text) < 1;
    return (
        others.find((option) => wordingOf(option) === wished) ??
        others.find((option) => narrows(wordingOf(option))) ??
        others[0]
    );
}

/**
 * An arrow key moves a closed select by one option, with the browser's own events. So it is first put next to the
 * wanted one, of which the page hears nothing.
 * @type {(select: HTMLSelectElement, option: HTMLOptionElement) => AsyncGenerator<Input, boolean>}
 */
async function* selectOption(select, option) {
    const isFirst = option.index === 0;
    select.focus({ preventScroll: true });
    select.selectedIndex = option.index + (isFirst ? 1 : -1);
    yield { key: isFirst ? 'ArrowUp' : 'ArrowDown', control: { ...describeForGuard(select), name: option.label } };
    return true;
}

/** @type {(box: Element, context: Context) => AsyncGenerator<Input, Element[]>} */
async function* openOptions(box, context) {
    const before = new Set(findInSight(OPTIONS));
    const shown = () => findInSight(OPTIONS).filter((option) => !before.has(option));
    if (!(yield* click(box, context))) return [];
    yield* settle();
    if (shown().length > 0 || context.isInterrupted) return shown();
    yield { key: 'ArrowDown' };
    yield* settle();
    return shown();
}

/**
 * Gives the wording of the option that it chose, or null.
 * @type {(box: Element, context: Context, items?: string[][]) => AsyncGenerator<Input, string | null>}
 */
export async function* chooseIn(box, context, items = []) {
    const options = box instanceof HTMLSelectElement ? [...box.options] : yield* openOptions(box, context);
    const option = otherOption(options, items, context.value);
    if (!option) return null;
    const wording = wordingOf(option);
    const isNative = box instanceof HTMLSelectElement && option instanceof HTMLOptionElement;
    return (yield* isNative ? selectOption(box, option) : click(option, context)) ? wording : null;
}

/** @type {Script} */
export async function* choose(context) {
    notes.outcome.value = yield* chooseIn(context.element, context, itemsNear(context.element));
}
