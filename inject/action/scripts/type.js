// Types a word into a search or filter field.
import { cellsOf, findLists } from '../../collector/lists.js';
import { closestOf, controlsOfKind, isBarred, isWithin, nameOf, parentOf, queryAll } from '../../element.js';
import { part, pattern } from '../../words.js';
import { describeForGuard, titleOf } from '../controls.js';
import { keepListsIfChanged } from '../lists.js';
import { notes } from '../target.js';
import { click, findInSight, focusedElement, settle, typeInto } from './inputs.js';
/** @import { Script } from '../script.js' */
import { filter, search } from '../../../model/words.json';

const TEXT_FIELDS = 'input:is([type=search i], [type=text i], :not([type])):not([readonly])';
const MARKED =
    '[type=search i], [role=searchbox], [inputmode=search], [enterkeyhint=search], [name=q], [name=query], [name=s], [name=keyword], [name=keywords]';
const PERSONAL = 'textarea, [type=email i], [type=tel i], [type=password i], [name*=mail i], [autocomplete*=name i]';
const SEARCH_AREAS = 'search, [role=search]';
const SEARCHES = pattern(() => `${part(search)}|${part(filter)}|^find\\b`);
const SUBMITS = 'button:not([type=button i], [type=reset i]), input:is([type=submit i], [type=image i])';
// Scripts without spaces have no longer words.
const WORDS = /[\p{Script=Han}\p{Script=Katakana}\p{Script=Hangul}]{2,4}|\p{L}{3,20}/gu;
const MAX_READ_ITEMS = 100;
const ANY_WORD = 'test';

/** @type {(field: Element) => boolean} */
export function isSearchField(field) {
    if (!field.matches(TEXT_FIELDS)) return false;
    // Enter would send such a form, and a search's address is loaded. "How did you find us?" may be part of it.
    const { form, type: sort } = /** @type {HTMLInputElement} */ (field);
    if (sort !== 'search' && form?.querySelector(PERSONAL)) return false;
    if (field.matches(MARKED) || closestOf(field, (outer) => outer.matches(SEARCH_AREAS))) return true;
    const names = ['placeholder', 'name', 'id', 'class'].map((name) => field.getAttribute(name));
    return SEARCHES.test([nameOf(field), ...names].join(' '));
}

export const findSearchFields = () =>
    findInSight(TEXT_FIELDS)
        .filter(isSearchField)
        .map((element) => ({ element }));

/** @type {(field: Element) => string[][]} The cells of each item of the list that is nearest to the field. */
export function itemsNear(field) {
    const lists = findLists({ least: 3 });
    const holder = closestOf(field, (outer) => lists.some(({ element }) => isWithin(element, outer)));
    const list = holder && lists.find(({ element }) => isWithin(element, holder));
    return (list?.items ?? []).slice(0, MAX_READ_ITEMS).map(cellsOf);
}

/** @type {(items: string[][]) => (word: string) => number} The share of the items that have a word. */
export function sharesAmong(items) {
    const texts = items.map((cells) => cells.join(' ').toLowerCase());
    return (word) => texts.filter((text) => text.includes(word.toLowerCase())).length / (texts.length || 1);
}

/**
 * One that some items have, but not all. A record's name is the likeliest to be searched, so earlier cells go first.
 * The first item goes last, since it stays at the top whatever happens.
 * @type {(field: Element, wished: string | null) => string}
 */
function wordFor(field, wished) {
    const items = itemsNear(field);
    const shareOf = sharesAmong(items);
    const rows = [...items.slice(1), ...items.slice(0, 1)].map((cells) =>
        cells.flatMap((cell) => cell.match(WORDS) ?? []),
    );
    const words = [0, 1, 2, 3, 4, 5].flatMap((place) => rows.flatMap((row) => row[place] ?? []));
    const narrows = (/** @type {string} */ word) => shareOf(word) > 0 && shareOf(word) <= 0.5;
    const heading = document.querySelector('h1, h2')?.textContent ?? document.title;
    const [longest = ANY_WORD] = (heading.match(WORDS) ?? []).sort((a, b) => b.length - a.length);
    return [...(wished ? [wished] : []), ...words].find(narrows) ?? wished ?? longest;
}

/** @type {(field: Element) => Element | undefined} The button that sends it. */
function buttonOf(field) {
    const form = /** @type {HTMLInputElement} */ (field).form;
    if (form) return queryAll(form, SUBMITS)[0];
    const around = parentOf(parentOf(field) ?? field) ?? field;
    return findInSight(controlsOfKind('button'), around).find((button) => SEARCHES.test(titleOf(button)));
}

/** @type {Script} */
export async function* type(context) {
    const { element } = context;
    const word = wordFor(element, context.value);
    notes.outcome.value = word;
    yield* click(element, context);
    yield* settle();
    const focused = focusedElement();
    const field = focused?.matches(TEXT_FIELDS) ? focused : element;
    yield* typeInto(field, word);
    yield* settle();
    // Enter may open the first result.
    const hasFiltered = keepListsIfChanged();
    const button = buttonOf(field);
    const { form } = /** @type {HTMLInputElement} */ (field);
    if (context.isInterrupted || (button && isBarred(button, context.barred)) || form?.querySelector(PERSONAL)) return;
    if (!focusedElement()?.matches(TEXT_FIELDS)) return;
    yield { key: 'Enter', control: button && describeForGuard(button) };
    if (hasFiltered || !button || form) return;
    yield* settle();
    if (!context.isInterrupted && !keepListsIfChanged()) yield* click(button, context);
}
