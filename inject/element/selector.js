// The CSS selector by which a report names an element, and by which it is found again in another load of the page.
import { attribute, isShadowRoot, keptForThisTurn, rootOf, tagOf } from './tree.js';

const SHADOW_STEP = ' >>> ';
const MAX_SELECTOR_STEPS = 30;

/** Numbers the children as :nth-of-type does, but for one that is alone with its tag. */
const ranksWithin = keptForThisTurn((/** @type {ParentNode} */ parent) => {
    /** @type {Map<string, Element[]>} */
    const kin = new Map();
    for (let child = parent.firstElementChild; child; child = child.nextElementSibling)
        if (!kin.get(tagOf(child))?.push(child)) kin.set(tagOf(child), [child]);
    return new Map([...kin.values()].flatMap((all) => (all.length > 1 ? all.map((child, at) => [child, at + 1]) : [])));
});

/** @type {(element: Element) => number | undefined} */
export const rankOf = (element) =>
    element.parentNode && (element.previousElementSibling || element.nextElementSibling)
        ? ranksWithin(element.parentNode).get(element)
        : undefined;

/** @type {(element: Element) => boolean} Whether its `id` finds it, and needs no escaping. */
export function hasOwnId(element) {
    const id = attribute(element, 'id');
    return id !== null && /^[a-z][\w-]{0,60}$/i.test(id) && rootOf(element).getElementById?.(id) === element;
}

/** @type {(element: Element) => string} */
export function selectorOf(element) {
    const root = rootOf(element);
    const steps = [];
    /** @type {Element | null} */
    let current = element;
    for (; current && steps.length < MAX_SELECTOR_STEPS; current = current.parentElement) {
        const tag = tagOf(current);
        const isNamed = hasOwnId(current);
        const rank = isNamed ? undefined : rankOf(current);
        steps.unshift(
            CSS.escape(tag) + (isNamed ? `#${attribute(current, 'id')}` : rank ? `:nth-of-type(${rank})` : ''),
        );
        if (isNamed || tag === 'body' || (tag === 'main' && root.querySelector('main') === current)) break;
    }
    return (isShadowRoot(root) ? selectorOf(root.host) + SHADOW_STEP : '') + steps.join(' > ');
}

/** @type {(selector: string, top?: Document) => Element[]} All that match, also for a selector of `selectorOf`. */
export function findBySelector(selector, top = document) {
    const [first, ...inner] = selector.split(SHADOW_STEP);
    return inner.reduce(
        (hosts, step) => hosts.flatMap((host) => [...(host.shadowRoot?.querySelectorAll(step) ?? [])]),
        [...top.querySelectorAll(first)],
    );
}
