// What a template or a script left in the text by mistake.
import { attribute } from '../element/tree.js';
import { tidy } from '../text.js';
/** @import { Scan } from '../collector/scan.js' */
/** @import { Gatherer } from './common.js' */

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
export const leaks = ({ scan, located }) =>
    located(
        'template tags',
        scan.blocks.flatMap(({ prose, element }) =>
            (prose.match(LEAK) ?? []).map((text) => ({ text: tidy(text), element })),
        ),
    );

/** The title and the descriptions. */
export const headTexts = () =>
    [...(document.head?.querySelectorAll(`title, ${DESCRIBING_TAGS}`) ?? [])].map((element) => ({
        text: tidy(attribute(element, 'content') ?? element.textContent),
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
