// Finds on one site the element that was photographed on the other, although it has moved and says something else.
import { findBySelector, parentOf, queryAll, selectorOf, tidy } from '../element.js';
import { shownBlocks } from './scan.js';

/**
 * @typedef {{name: string, ups: number, across: number, downs: [tag: string, rank: number][]}} Way
 *     From a text or an image that the page has once: up, across so many siblings, and down by each child's rank
 *     among those of its tag.
 * @typedef {object} Likeness
 * @property {string} tag
 * @property {string} selector
 * @property {string[]} names What tells it from the others of its tag.
 * @property {string[]} otherNames Theirs.
 * @property {Way[]} ways The shortest first.
 */

const MAX_WAYS = 8;
const MAX_OTHERS = 2000;
const MAX_NAME_CHARS = 80;

export function textsOfPage() {
    const blocks = shownBlocks().filter(({ kind }) => kind === 'text');
    return blocks.map(({ text, element, place }) => {
        while (element.parentElement && getComputedStyle(element).display === 'inline') element = element.parentElement;
        return { text: tidy(text.replaceAll('\u200b', ''), 200), element, heading: place.heading };
    });
}

/** @type {(element: Element) => string | undefined} */
const fileOf = (element) => element.getAttribute('src')?.split('/').at(-1);

function waypoints() {
    const images = queryAll(document, 'img').map((element) => ({
        text: tidy(fileOf(element), MAX_NAME_CHARS),
        element,
    }));
    const groups = [...Map.groupBy([...textsOfPage(), ...images], ({ text }) => text)];
    return new Map(
        groups.filter(([, holders]) => holders.length === 1).map(([text, [{ element }]]) => [text, element]),
    );
}

/** @type {(element: Element) => string[]} */
const namesOf = (element) =>
    [element.getAttribute('alt'), fileOf(element), element.textContent]
        .map((name) => tidy(name, MAX_NAME_CHARS))
        .filter(Boolean);

/** @type {(element: Element | null) => Element[]} It, and then its ancestors. */
const chainOf = (element) => (element ? [element, ...chainOf(parentOf(element))] : []);

/** @type {(parent: ParentNode | null | undefined, tag: string) => Element[]} */
const childrenCalled = (parent, tag) => [...(parent?.children ?? [])].filter(({ localName }) => localName === tag);

/** @type {(element: Element) => Element[]} With itself. */
const siblingsOf = (element) => [...(element.parentNode?.children ?? [])];

/** @type {(element: Element) => Way[]} */
function waysTo(element) {
    const chain = chainOf(element);
    /** @type {Way['downs']} */
    const steps = chain.map((each) => [each.localName, childrenCalled(each.parentNode, each.localName).indexOf(each)]);
    // For each sibling of the element or of an ancestor, the way on from there.
    const onward = new Map(
        chain.flatMap((each, height) => {
            const [siblings, downs] = [siblingsOf(each), steps.slice(0, height).reverse()];
            const place = siblings.indexOf(each);
            return siblings.map((sibling, index) => [sibling, { across: place - index, downs }]);
        }),
    );
    const ways = [...waypoints()].flatMap(([name, holder]) => {
        const above = chainOf(holder);
        const ups = above.findIndex((ancestor) => onward.has(ancestor));
        const rest = onward.get(above[ups]);
        return rest ? [{ name, ups, ...rest }] : [];
    });
    return ways
        .sort((one, other) => one.downs.length - other.downs.length || Math.abs(one.across) - Math.abs(other.across))
        .slice(0, MAX_WAYS);
}

/** @type {(start: Element | undefined, way: Way) => Element | undefined} */
function follow(start, { ups, across, downs }) {
    const branch = chainOf(start ?? null)[ups];
    const siblings = branch ? siblingsOf(branch) : [];
    return downs.reduce(
        (at, [tag, rank]) => childrenCalled(at, tag)[rank],
        siblings[siblings.indexOf(branch) + across],
    );
}

/** @type {(element: Element) => Likeness} */
export function likenessOf(element) {
    const tag = element.localName;
    const others = queryAll(document, CSS.escape(tag)).filter((other) => !other.contains(element));
    const otherNames = new Set(others.slice(0, MAX_OTHERS).flatMap(namesOf));
    return {
        tag,
        selector: selectorOf(element),
        names: namesOf(element).filter((name) => !otherNames.has(name)),
        otherNames: [...otherNames],
        ways: waysTo(element),
    };
}

/**
 * By its own name if it has kept one, or else by its place beside a text, or in the document. What is in its
 * place may only have moved up, and then has the name of another.
 * @type {(likeness: Likeness) => Element | undefined}
 */
export function findTwin({ tag, selector, names, otherNames, ways }) {
    const kin = queryAll(document, CSS.escape(tag));
    const named = kin.filter((element) => namesOf(element).some((name) => names.includes(name)));
    if (named.length === 1) return named[0];
    const starts = waypoints();
    const near = ways.find(({ name }) => starts.has(name));
    const placed = near ? follow(starts.get(near.name), near) : findBySelector(selector)[0];
    const own = placed ? namesOf(placed) : [];
    const count = (/** @type {string} */ name) => kin.filter((element) => namesOf(element).includes(name)).length;
    const isAnother =
        own.length > 0 && own.every((name) => otherNames.includes(name)) && own.some((name) => count(name) === 1);
    return placed?.localName === tag && !isAnother ? placed : undefined;
}
