// How an element is named: by a CSS selector in a report and in another load of the page, and by a number among passes.
import { frameAround, isShadowRoot, keptForThisTurn, ownDocumentIn, rootOf } from './tree.js';

/** Enters a shadow root or a frame. */
const INNER_STEP = ' >>> ';
const MAX_SELECTOR_STEPS = 30;

/** Numbers the children as :nth-of-type does, but for one that is alone with its tag. */
const ranksWithin = keptForThisTurn((/** @type {ParentNode} */ parent) => {
    /** @type {Map<string, Element[]>} */
    const kin = new Map();
    for (let child = parent.firstElementChild; child; child = child.nextElementSibling)
        if (!kin.get(child.localName)?.push(child)) kin.set(child.localName, [child]);
    return new Map([...kin.values()].flatMap((all) => (all.length > 1 ? all.map((child, at) => [child, at + 1]) : [])));
});

/** @type {(element: Element) => boolean} Whether its `id` finds it, and needs no escaping. */
function hasOwnId(element) {
    const id = element.getAttribute('id');
    return id !== null && /^[a-z][\w-]{0,60}$/i.test(id) && rootOf(element).getElementById?.(id) === element;
}

/**
 * An element's selector is that of `from`, if there is one, and then `step`. Only then does `step` start with a space.
 * @param {Element} element
 * @param {boolean} mayClimb False to start here, within this document or shadow root.
 * @returns {{from: Element | null, step: string}}
 */
export function selectorStep(element, mayClimb = true) {
    const [tag, root, isNamed] = [element.localName, rootOf(element), hasOwnId(element)];
    const hasSiblings = element.previousElementSibling || element.nextElementSibling;
    const rank = !isNamed && hasSiblings && element.parentNode && ranksWithin(element.parentNode).get(element);
    const own =
        (/\W/.test(tag) ? CSS.escape(tag) : tag) +
        (isNamed ? `#${element.getAttribute('id')}` : rank ? `:nth-of-type(${rank})` : '');
    const isStart = isNamed || tag === 'body' || (tag === 'main' && root.querySelector('main') === element);
    if (mayClimb && !isStart && element.parentElement) return { from: element.parentElement, step: ` > ${own}` };
    const host = isShadowRoot(root) ? root.host : frameAround(element);
    return { from: host, step: host ? INNER_STEP + own : own };
}

/** @type {(element: Element) => string} */
export function selectorOf(element) {
    let selector = '';
    /** @type {Element | null} */
    let current = element;
    for (let depth = 1; current; depth++) {
        const { from, step } = selectorStep(current, depth < MAX_SELECTOR_STEPS);
        [current, selector] = [from, step + selector];
        if (step.startsWith(INNER_STEP)) depth = 0;
    }
    return selector;
}

/** @type {(selector: string, top?: Document) => Element[]} All that match, also for a selector of `selectorOf`. */
export function findBySelector(selector, top = document) {
    const [first, ...inner] = selector.split(INNER_STEP);
    return inner.reduce(
        (hosts, step) =>
            hosts.flatMap((host) => [...((host.shadowRoot ?? ownDocumentIn(host))?.querySelectorAll(step) ?? [])]),
        [...top.querySelectorAll(first)],
    );
}

// The page does not see a property that is set in the isolated world, and the proxy of a form shares it with the form.
const ID = Symbol('id');

let lastId = 0;

/** @type {(element: Element & {[ID]?: number}) => number} From 1, and the same for as long as its document lives. */
export const idOf = (element) => (element[ID] ??= ++lastId);
