// Finds on one site the element that was photographed on the other, although it has moved and says something else.
import { findBySelector, parentOf, queryAll, selectorOf, tidy } from '../element.js';
import { shownBlocks } from './scan.js';

/**
 * @typedef {{text: string, ups: number, downs: [tag: string, rank: number][]}} Way
 *     From a text that the page has once, up to an ancestor, and down by each child's rank among those of its tag.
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

function uniqueTexts() {
    const groups = [...Map.groupBy(textsOfPage(), ({ text }) => text)].filter(([, holders]) => holders.length === 1);
    return new Map(groups.map(([text, [{ element }]]) => [text, element]));
}

/** @type {(element: Element) => string[]} */
const namesOf = (element) =>
    [element.getAttribute('alt'), element.getAttribute('src')?.split('/').at(-1), element.textContent]
        .map((name) => tidy(name, MAX_NAME_CHARS))
        .filter(Boolean);

/** @type {(element: Element | null) => Element[]} It, and then its ancestors. */
const chainOf = (element) => (element ? [element, ...chainOf(parentOf(element))] : []);

/** @type {(parent: ParentNode | null | undefined, tag: string) => Element[]} */
const childrenCalled = (parent, tag) => [...(parent?.children ?? [])].filter(({ localName }) => localName === tag);

/** @type {(element: Element) => Likeness} */
export function likenessOf(element) {
    const [chain, tag] = [chainOf(element), element.localName];
    /** @type {Way['downs']} */
    const steps = chain.map((each) => [each.localName, childrenCalled(each.parentNode, each.localName).indexOf(each)]);
    const ways = [...uniqueTexts()].flatMap(([text, holder]) => {
        const above = chainOf(holder);
        const ups = above.findIndex((ancestor) => chain.includes(ancestor));
        return ups < 0 ? [] : [{ text, ups, downs: steps.slice(0, chain.indexOf(above[ups])).reverse() }];
    });
    const others = queryAll(document, CSS.escape(tag)).filter((other) => !other.contains(element));
    const otherNames = new Set(others.slice(0, MAX_OTHERS).flatMap(namesOf));
    return {
        tag,
        selector: selectorOf(element),
        names: namesOf(element).filter((name) => !otherNames.has(name)),
        otherNames: [...otherNames],
        ways: ways
            .sort((one, other) => one.downs.length - other.downs.length || one.ups - other.ups)
            .slice(0, MAX_WAYS),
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
    const texts = uniqueTexts();
    /** @type {(way: Way) => Element | undefined} */
    const follow = ({ text, ups, downs }) =>
        downs.reduce((at, [child, rank]) => childrenCalled(at, child)[rank], chainOf(texts.get(text) ?? null)[ups]);
    const near = ways.find(({ text }) => texts.has(text));
    const placed = near ? follow(near) : findBySelector(selector)[0];
    const own = placed ? namesOf(placed) : [];
    const count = (/** @type {string} */ name) => kin.filter((element) => namesOf(element).includes(name)).length;
    const isAnother =
        own.length > 0 && own.every((name) => otherNames.includes(name)) && own.some((name) => count(name) === 1);
    return placed?.localName === tag && !isAnother ? placed : undefined;
}
