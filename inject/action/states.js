// Follows the state of the other controls through an action: whether they are ticked or disabled, and what they hold.
import { controlsOfKind, findBySelector, isDisabled, isRendered, isWithin, queryAll, selectorOf } from '../element.js';
import { hashOf } from '../text.js';
import { titleOf, withoutNumbers } from './controls.js';

const MAX_FOLLOWED = 60;

/** @type {(element: Element) => HTMLInputElement} */
const asField = (element) => /** @type {HTMLInputElement} */ (element);

/** @type {Record<string, {of: string, read: (element: Element) => unknown}>} */
const PROPERTIES = {
    checked: {
        of: '[type=checkbox i], [role=checkbox], [role=switch]',
        read: (element) => asField(element).checked ?? element.getAttribute('aria-checked') === 'true',
    },
    disabled: { of: `:is(${controlsOfKind('button', 'field')}):is(:disabled, [aria-disabled=true])`, read: isDisabled },
    options: { of: 'select', read: ({ textContent }) => textContent },
    value: {
        of: `:is(${controlsOfKind('field')}):not(${controlsOfKind('toggle')})`,
        read: (element) => asField(element).value,
    },
};

/** @type {{property: string, element: Element, selector: string, was: string}[]} */
let before = [];

/** @param {Element} target */
export function noteStates(target) {
    const isOwn = (/** @type {Element} */ element) =>
        isWithin(element, target) || (target instanceof HTMLLabelElement && target.control === element);
    // A styled checkbox or select is not drawn itself.
    const isThere = (/** @type {Element} */ element) => isRendered(element.parentElement ?? element);
    const all = queryAll(
        document,
        Object.values(PROPERTIES)
            .map(({ of }) => of)
            .join(),
    );
    before = Object.entries(PROPERTIES).flatMap(([property, { of, read }]) =>
        all
            .filter(
                (element) =>
                    element.matches(of) &&
                    (property === 'checked' ? isThere(element) : isRendered(element)) &&
                    !isOwn(element),
            )
            .slice(0, MAX_FOLLOWED)
            .map((element) => ({ property, element, selector: selectorOf(element), was: `${read(element)}` })),
    );
}

/** @type {(options: {withUnchanged: boolean, chosen: unknown}) => object[]} `chosen` is the target's own new value. */
export const stateChanges = ({ withUnchanged, chosen }) =>
    before.flatMap(({ property, element, selector, was }) => {
        const now = element.isConnected ? element : findBySelector(selector)[0];
        if (!now?.matches(property === 'disabled' ? '*' : PROPERTIES[property].of)) return [];
        const is = `${PROPERTIES[property].read(now)}`;
        // A combobox keeps its value in a field of its own, which nobody sees.
        if (property === 'value' && (is === chosen || now.closest('[aria-hidden=true]'))) return [];
        return is !== was || withUnchanged
            ? { property, label: withoutNumbers(titleOf(now)), was: hashOf(was), changed: is !== was }
            : [];
    });
