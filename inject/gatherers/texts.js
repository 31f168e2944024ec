// What may be wrong in the page's text: leftovers of a template or a script, and text that was decoded with another
// encoding than it was written in.
import { INLINE, isShown, keptForThisTurn, selectorOf, tidy } from '../element.js';
import { elementsOf } from './common.js';
import { MAX_BLOCKS } from './content.js';
/** @import { Scan } from '../collector/scan.js' */
/** @import { Gatherer, Placed } from './common.js' */

const LEAK = /\{%[^]{1,200}?%\}|\[object (Object|Promise)\]/g;
// Mustache, Liquid, template literals, ERB, ICU and Vite's or webpack's variables, and a title template's %s.
const UNFILLED =
    /\[object [A-Z]\w+\]|\{\{[^]{1,80}?\}\}|\{%[^]{1,80}?%\}|[$#]\{[^]{1,80}?\}|<%[^]{1,80}?%>|%[A-Z][A-Z_]{3,}%|%\w+\.\w+%/g;
// These are ordinary words too, so they count only as a whole part, as in "undefined | Shop".
const UNFILLED_PART = /(?<=^|\s[|·•»–—-]\s)(undefined|null|NaN|%s|\{[\w.]+\}|__[A-Z_]+__)(?=$|\s[|·•»–—-]\s)/g;
const DESCRIBING_TAGS =
    'meta:is([name=description i], [property="og:title"], [property="og:description"], [name="twitter:title"], [name="twitter:description"])';
const MIN_SENTENCE_WORDS = 8;

/** @type {Gatherer} */
export const leaks = ({ scan, located }) => {
    const tokensIn = (/** @type {string} */ prose) => (prose.match(LEAK) ?? []).map((token) => tidy(token));
    const tokens = scan.blocks.flatMap(({ prose, element }) => tokensIn(prose).map((text) => ({ text, element })));
    return located('template tags', tokens);
};

/** The title and the descriptions. */
const headTexts = () =>
    [...(document.head?.querySelectorAll(`title, ${DESCRIBING_TAGS}`) ?? [])].map((element) => ({
        text: tidy(element.getAttribute('content') ?? element.textContent),
        element,
    }));

/**
 * Whether the page is about the token, as an article on templates or on `undefined` is. Then its title may quote it.
 * @type {(scan: Scan, token: string) => boolean}
 */
function isTopic(scan, token) {
    const isWord = /^\w+$/.test(token);
    const sign = token.startsWith('[') || isWord ? token : token.slice(0, 2);
    return scan.blocks.some(({ text, prose, place }) => {
        if (!text.includes(sign)) return false;
        if (!prose.includes(sign)) return true;
        if (!isWord) return false;
        return place.heading === 1
            ? location.href.toLowerCase().includes(token.toLowerCase())
            : text.trim().split(/\s+/).length >= MIN_SENTENCE_WORDS;
    });
}

/** @type {Gatherer} */
export const head_leaks = ({ scan, located }) =>
    located(
        'template tags',
        headTexts().flatMap(({ text, element }) =>
            [...(text.match(UNFILLED) ?? []), ...(text.match(UNFILLED_PART) ?? [])]
                .filter((token) => !isTopic(scan, token))
                .map((token) => ({ text: token, element })),
        ),
    );

const GARBLED_SAMPLE_CHARS = 30;
const UNREADABLE_SHARE = 1 / 3;
const MIN_UNREADABLE_CHARS = 20;
// What Latin letters, punctuation and emoji become in windows-1252, and no language writes. IRMÃ” and Spaß“ are words.
const SURELY_MISREAD = /^(Â[\u00a0-¿]|â[€‚„†ˆ‰”–—˜™šœž]|ðŸ|ï[»¿¸]|Ã[^”’…»–—™®\u00a0])/;
const LOST_BYTES = /(?<=\p{L})\ufffd+|\ufffd+(?=\p{L})|\ufffd{2,}|(?<=\s)\ufffd(?=\d)/gu;

/**
 * Matches what UTF-8's byte sequences look like in an encoding of one byte a character.
 * @type {(encoding: string) => RegExp | null}
 */
function misreadUtf8(encoding) {
    if (encoding === 'replacement') return null; // TextDecoder refuses it.
    const upper = new TextDecoder(encoding).decode(Uint8Array.from({ length: 128 }, (_, index) => 0x80 + index));
    if (upper.length !== 128 || upper[0x42] === '\ufffd') return null;
    const bytes = (/** @type {number} */ first, /** @type {number} */ last) =>
        `[${upper.slice(first - 0x80, last - 0x7f)}]`;
    const tail = bytes(0x80, 0xbf);
    const sequences = [bytes(0xc2, 0xdf) + tail, `${bytes(0xe0, 0xef)}${tail}{2}`, `${bytes(0xf0, 0xf4)}${tail}{3}`];
    return new RegExp(`(${sequences.join('|')})+`, 'g');
}

/**
 * Real words match by chance, but rarely several times in a row, or with a capital in their middle.
 * @type {(match: RegExpMatchArray, encoding: string) => boolean}
 */
function isBeyondChance({ 0: run, 1: last, index = 0, input = '' }, encoding) {
    const [before, after] = [input[index - 1] ?? '', input[index + run.length] ?? ''];
    if (/["“‘'(«„]/.test(before) && /["”’')»“]/.test(after)) return false;
    if (encoding !== 'windows-1252') return run.length >= 4 * last.length;
    return run !== last || SURELY_MISREAD.test(run) || (/^[Ã-È]/.test(run) && /[a-z]/.test(before));
}

/** @type {(matches: RegExpMatchArray[]) => number} */
const charsIn = (matches) => matches.reduce((sum, [run]) => sum + run.length, 0);

/** @type {(texts: string[]) => RegExpMatchArray[]} */
function findMisread(texts) {
    const foreignChars = texts.reduce((sum, text) => sum + text.replace(/[ -~\s]+/g, '').length, 0);
    const matchesOf = (/** @type {RegExp | null} */ pattern) =>
        pattern ? texts.flatMap((text) => [...text.matchAll(pattern)]) : [];
    const declared = document.characterSet.toLowerCase();
    // Text may also have been misread once and then saved as UTF-8.
    const readings = [...new Set([declared, 'windows-1252', 'windows-1251'])].map((encoding) => {
        const matches = matchesOf(misreadUtf8(encoding));
        const sure = matches.filter((match) => isBeyondChance(match, encoding));
        const isLikely = sure.length > 0 || (matches.length > 2 && encoding === declared);
        return isLikely && charsIn(matches) >= 0.8 * foreignChars ? matches : sure;
    });
    return [...readings, matchesOf(LOST_BYTES)].sort((a, b) => charsIn(b) - charsIn(a))[0];
}

/** @type {(scan: Scan) => {samples: Placed[], isUnreadable: boolean}} */
function readGarbling(scan) {
    const all = [...scan.blocks.map(({ prose, element }) => ({ text: prose, element })), ...headTexts()];
    const foreign = all.filter(({ text }) => /[^ -~\s]/.test(text));
    if (foreign.length === 0) return { samples: [], isUnreadable: false };
    // Read two bytes at a time, even the tags become text.
    const isAllText = document.characterSet.startsWith('UTF-16') && !document.querySelector('head *, body *');
    if (isAllText && !foreign[0].text.includes(' '))
        return { samples: [{ ...foreign[0], text: tidy(foreign[0].text, GARBLED_SAMPLE_CHARS) }], isUnreadable: true };
    const matches = findMisread(foreign.map(({ text }) => text));
    const chars = charsIn(matches);
    if (matches.length === 0) return { samples: [], isUnreadable: false };
    const [{ input = '', index = 0 }] = matches;
    const start = Math.max(input.lastIndexOf(' ', index) + 1, index - GARBLED_SAMPLE_CHARS / 2);
    const { element } = foreign.find(({ text }) => text === input) ?? foreign[0];
    const samples = [{ text: tidy(input.slice(start), GARBLED_SAMPLE_CHARS), element }];
    const length = scan.blocks.reduce((sum, { prose }) => sum + prose.replace(/\s+/g, '').length, 0);
    return { samples, isUnreadable: chars >= MIN_UNREADABLE_CHARS && chars >= UNREADABLE_SHARE * length };
}

const garblingOf = keptForThisTurn(readGarbling);

/** @type {Gatherer} Some words. */
export const garbled = ({ scan, located }) =>
    located('garbled texts', garblingOf(scan).isUnreadable ? [] : garblingOf(scan).samples);

/** @type {Gatherer} Much of the page. */
export const unreadable = ({ scan, located }) =>
    located('garbled texts', garblingOf(scan).isUnreadable ? garblingOf(scan).samples : []);

const MAX_WORDING_CHARS = 400;
const MAX_WORDING_SELECTORS = 500;
const MAY_BE_LEFTOVER = /NaN|null|undefined|Invalid|missing|[{%?]|\w[._:]\w/;

const PLAIN_LEFTOVER = /NaN|null|undefined|Invalid|\{/;

/**
 * A block is known by the element of its first words, such as a card's name. The leftover may be in its price.
 * @type {(element: Element, text: string) => Element}
 */
function holderIn(element, text) {
    const pattern = PLAIN_LEFTOVER.test(text) ? PLAIN_LEFTOVER : MAY_BE_LEFTOVER;
    let box = element;
    while (INLINE.has(box.localName) && box.parentElement) box = box.parentElement;
    const walker = box.ownerDocument.createTreeWalker(box, NodeFilter.SHOW_TEXT);
    walker.currentNode = element;
    for (let node = walker.nextNode(); node; node = walker.nextNode())
        if (pattern.test(node.nodeValue ?? '') && text.includes(tidy(node.nodeValue)))
            return node.parentElement ?? element;
    return element;
}

/** @type {Gatherer} Every text in order, navigation and fields included, for seeing what took the place of what. */
export const wording = ({ scan, limited }) => {
    const fields = elementsOf(scan, 'input', 'textarea').filter(isShown);
    const texts = [
        ...headTexts(),
        ...scan.blocks.map(({ words, element }) => ({ text: words, element })),
        ...fields.map((element) => ({
            text: element.getAttribute(element.matches('[type=submit], [type=button]') ? 'value' : 'placeholder'),
            element,
        })),
    ];
    let selectors = 0;
    const worded = texts
        .map(({ text, element }) => ({ text: tidy(text, MAX_WORDING_CHARS), element }))
        .filter(({ text }) => text !== '');
    return limited('blocks of content', worded, MAX_BLOCKS).map(({ text, element }) => ({
        text,
        selector:
            MAY_BE_LEFTOVER.test(text) && selectors++ < MAX_WORDING_SELECTORS
                ? selectorOf(holderIn(element, text))
                : undefined,
    }));
};
