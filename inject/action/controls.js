// Finds what can be pressed, and describes it.
import { watchedTargets } from '../collector/ask_hook.js';
import { isConsentBanner } from '../collector/drawn.js';
import { nameOf } from '../element/name.js';
import { PRESSABLE, controlsOfKind } from '../element/role.js';
import { closestOf, isHtml, tidy } from '../element/tree.js';
import { hasRoom, isShown, walkInSight } from '../element/visibility.js';
import { isThisPage } from '../text.js';
import { part, pattern } from '../words.js';
import { consent, cookie } from '../../model/words.json';

/**
 * @typedef {object} Control
 * @property {Element} element
 * @property {boolean} [listens]
 * @property {string | null} link
 * @property {string} [use] What it is listed for, if not for pressing. See uses.js.
 * @property {string} [name] If it is not that of its element.
 * @property {string} [kind] Likewise.
 */

// Past the first limit only those are listed that are unlike any before them.
const MAX_REPEATED_CONTROLS = 3000;
const MAX_CONTROLS = 6000;
const MAX_CONTROL_NAME_CHARS = 80;
const TOGGLES =
    '[aria-haspopup]:not([aria-haspopup=false]), [aria-expanded], [data-toggle], [data-bs-toggle], [role=tab]';
const NEVER_PRESSED = new Set('audio body form html iframe input main option select textarea video'.split(' '));
const ADDRESSES =
    /^(href|formaction|action|(data-)?hx-(get|post|put|patch|delete)|data-(url|href|link|action|(turbo-)?method))$/;
const ICON_NAMES = ['id', 'class', 'title', 'data-testid', 'data-icon', 'href', 'src'];
const BANNER_NAME = pattern(() => `${part(cookie)}|${part(consent)}|modal`);
const STATE_CLASS = /(^|[-_])(active|selected|current|checked)$/i;
const DIALOGS = 'dialog[open], [role=dialog], [role=alertdialog], [aria-modal=true]';

/** @type {(text: string) => string} */
export const withoutNumbers = (text) => text.replace(/\d+([.,]\d+)*/g, '0');

/**
 * For a link: the page that it leads to, '' if it is a control, or null if it is neither.
 * @type {(link: HTMLAnchorElement, listens: boolean) => string | null}
 */
function destinationOf(link, listens) {
    const written = (link.getAttribute('href') ?? '').trim();
    if (written === '#' || link.protocol === 'javascript:' || link.matches(TOGGLES)) return '';
    const staysHere = (isThisPage(link.href) || isThisPage(link.href, link.ownerDocument)) && !/^#[/!]/.test(link.hash);
    if (staysHere) return (listens && /^(#|$)/.test(written)) || link.matches(PRESSABLE) ? '' : null;
    return link.origin === location.origin && !link.matches('[download], [target]:not([target=_self], [target=""])')
        ? link.href
        : null;
}

/**
 * A label stands in for a checkbox that is not drawn.
 * @type {(label: HTMLLabelElement) => boolean}
 */
function labelsHiddenSwitch({ control }) {
    if (!(control instanceof HTMLInputElement) || !/^(checkbox|radio)$/.test(control.type)) return false;
    return !isShown(control) || !hasRoom(control.getBoundingClientRect());
}

/** The controls and links in sight, in the document's order, and whether anything at all listens for clicks. */
export function findControls() {
    const listeners = new Set(watchedTargets('clicked'));
    /** @type {Control[]} */
    const controls = [];
    const sorts = new Set();
    let isInPointer = false;
    let isCut = false;
    /** @type {(control: Control) => void} */
    const list = (control) => {
        const { element, link } = control;
        const sort = link
            ? ''
            : withoutNumbers(`${element.getAttribute('class')} ${tidy(element.textContent, MAX_CONTROL_NAME_CHARS)}`);
        if (controls.length < (sorts.has(sort) ? MAX_REPEATED_CONTROLS : MAX_CONTROLS)) controls.push(control);
        else isCut = true;
        sorts.add(sort);
    };
    walkInSight(({ element, tag, style, box, isExposed }) => {
        const listens = listeners.has(element);
        /** @type {(link: string | null) => unknown} */
        const add = (link) => isExposed && list({ element, listens, link });
        if (element instanceof HTMLAnchorElement && element.getAttribute('href') !== null) {
            const destination = destinationOf(element, listens);
            if (destination !== null) add(destination || null);
            return false;
        }
        if (tag === 'input' && element.parentElement?.closest(PRESSABLE)) return false;
        if (element.matches(PRESSABLE) || (element instanceof HTMLLabelElement && labelsHiddenSwitch(element)))
            return (add(null), true);
        if (NEVER_PRESSED.has(tag) || tag === 'label' || element.matches(controlsOfKind('editor'))) return true;
        const [wasInPointer, count] = [isInPointer, controls.length];
        isInPointer = style.cursor === 'pointer' || style.cursor === 'zoom-in';
        const points =
            isInPointer &&
            !wasInPointer &&
            !closestOf(element, (outer) => outer.matches(PRESSABLE) || outer.localName === 'label');
        if (points) add(null);
        return () => {
            isInPointer = wasInPointer;
            // What holds controls, or fills the window, listens on behalf of others.
            const isSmall = box.width * box.height < (innerWidth * innerHeight) / 4;
            if (!listens || points || !isSmall || controls.length > count) return;
            if (!element.querySelector('a[href], input, select, textarea') && !element.closest(PRESSABLE)) add(null);
        };
    });
    return { controls, listens: listeners.size > 0, isCut };
}

/** @type {(element: Element) => string[]} */
export const classesOf = (element) => [...element.classList].filter((name) => !STATE_CLASS.test(name));

/** @type {(element: Element) => string} */
export function titleOf(element) {
    const name = nameOf(element, MAX_CONTROL_NAME_CHARS);
    if (name) return name;
    const given = element.getAttribute('data-tooltip-content') ?? element.getAttribute('data-testid');
    const hint = given ?? element.querySelector('[alt]')?.getAttribute('alt');
    const id = element.getAttribute('id');
    const markup = id ? `${element.localName}#${id}` : [element.localName, ...classesOf(element).slice(0, 2)].join('.');
    return tidy(hint || markup, MAX_CONTROL_NAME_CHARS);
}

/** @type {(control: Control) => string} */
export const controlLabelOf = ({ element, name }) => withoutNumbers(name ?? titleOf(element));

/**
 * Where it, its form or the link around it sends. For a control without words, also what its icon is called.
 * @type {(element: Element) => string}
 */
export function addressOf(element) {
    const { form, type } = /** @type {HTMLInputElement} */ (element);
    const submitted = type === 'submit' || type === 'image' ? form : null;
    const parts = [element, submitted, element.parentElement?.closest('a[href], button')]
        .flatMap((sender) => [...(sender?.attributes ?? [])])
        .filter(({ name }) => ADDRESSES.test(name))
        .map(({ name, value }) => (name.endsWith('delete') ? name : value));
    if (!/\p{L}{2}/u.test(nameOf(element, MAX_CONTROL_NAME_CHARS)))
        for (const part of [element, ...element.querySelectorAll('*')].slice(0, 10))
            parts.push(...ICON_NAMES.map((name) => part.getAttribute(name) ?? ''));
    return tidy(parts.join(' '), 1000);
}

/** @type {(element: Element) => object} What the write guard judges a control's risk by. */
export const describeForGuard = (element) => ({
    name: titleOf(element),
    address: addressOf(element),
    link: isHtml(element, 'a') ? destinationOf(element, true) || null : null,
});

/**
 * The dialog or consent banner that holds the element.
 * @type {(element: Element) => Element | null}
 */
export const layerOf = (element) =>
    closestOf(element, (outer) => {
        if (outer.matches(DIALOGS)) return true;
        if (!/fixed|sticky/.test(getComputedStyle(outer).position)) return false;
        return BANNER_NAME.test(`${outer.getAttribute('id')} ${outer.getAttribute('class')}`) || isConsentBanner(outer);
    });

/** @type {(element: Element) => string} */
export function shapeOf(element) {
    const parents = [element.parentElement?.localName, element.parentElement?.parentElement?.localName];
    const isFurniture = closestOf(element, (outer) => outer.matches('header, footer, nav, aside')) || layerOf(element);
    // Pages that load other scripts may give the same markup another handler.
    const scripts = isFurniture
        ? []
        : [...element.ownerDocument.scripts]
              .filter(({ src, async }) => src && !async)
              .map(({ src }) => src.split('?')[0]);
    const own = [element.localName, element.getAttribute('role'), element.getAttribute('onclick'), classesOf(element)];
    return withoutNumbers([...own, parents, scripts].join('|'));
}
