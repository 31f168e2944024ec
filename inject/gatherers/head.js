// What the document says about itself: title, language, meta tags, main headings and structured data.
import { frameAround, queryEach, selectorOf, tidy } from '../element.js';
import { MAX_LISTED, MAX_URL_CHARS, resolveUrl } from './common.js';
/** @import { Gatherer } from './common.js' */

/** Google reads none outside the head, and none that is meant for one language or medium. */
const canonicalLinks = () =>
    [...(document.head?.querySelectorAll('link[rel~=canonical i]:not([hreflang], [media])') ?? [])]
        .map((element) => ({ text: resolveUrl(element.getAttribute('href')) ?? '', element }))
        .filter(({ text }) => text !== '');

/** @type {Gatherer} */
export const canonicals = ({ located }) => located('canonicals', canonicalLinks());

/** @type {Gatherer} Each og:image as it is written. */
export const cards = ({ located }) => {
    const tags = [...document.querySelectorAll('meta:is([property="og:image" i], [name="og:image" i])')];
    const images = tags.map((element) => ({ text: tidy(element.getAttribute('content')), element }));
    return located('og:image tags', images);
};

/** @type {Gatherer} */
export const head = ({ scan }) => {
    /** @type {Record<string, string>} */
    const tags = Object.create(null);
    const robots = [];
    for (const meta of document.querySelectorAll('meta[content]')) {
        const content = tidy(meta.getAttribute('content'), MAX_URL_CHARS);
        for (const name of ['property', 'name'].map((key) => tidy(meta.getAttribute(key), 60).toLowerCase())) {
            if (name === 'robots' || name === 'googlebot') robots.push(content);
            else if (/^(og:|twitter:|description$)/.test(name) && content) tags[name] ??= content;
        }
    }
    for (const name of ['og:image', 'og:url', 'twitter:image'])
        if (tags[name]) tags[name] = resolveUrl(tags[name]) ?? '';
    const headings = scan.found.filter(({ tag, place }) => tag === 'h1' && place.shown && !place.framed);
    return {
        quirks: document.compatMode === 'BackCompat',
        h1: headings.slice(0, MAX_LISTED).map(({ element }) => tidy(element.textContent)),
        title: tidy(document.title),
        lang: tidy(document.documentElement.getAttribute('lang') ?? document.documentElement.getAttribute('xml:lang')),
        canonical: canonicalLinks()[0]?.text,
        robots: robots.length > 0 ? tidy(robots.join(', ')) : null,
        tags: Object.entries(tags)
            .slice(0, MAX_LISTED)
            .map(([name, value]) => ({ name, value })),
    };
};

const ALTERNATE = 'link[rel~=alternate i][hreflang][href]:not([type*=rss i], [type*=atom i])';

/** @type {Gatherer} Its versions in other languages. */
export const alternates = ({ limited }) =>
    limited('language alternates', [...document.querySelectorAll(ALTERNATE)], MAX_LISTED).map((link) => ({
        url: resolveUrl(link.getAttribute('href')),
        language: tidy(link.getAttribute('hreflang')),
        isRelative: !/^https?:\/\//i.test(tidy(link.getAttribute('href'))),
        isInBody: !document.head?.contains(link),
        selector: selectorOf(link),
    }));

/** @type {(script: Element) => object} */
function describeJsonLd(script) {
    const source = script.textContent ?? '';
    const described = { excerpt: source.trim().slice(0, 200), selector: selectorOf(script) };
    try {
        const items = [JSON.parse(source)].flat();
        const typesOf = (/** @type {any} */ item) => [item?.['@type'] ?? []].flat();
        const types = [...items, ...items.flatMap((item) => item?.['@graph'] ?? [])].flatMap(typesOf);
        return {
            ...described,
            lacksContext: items.some((item) => !item?.['@context']),
            lacksType: items.some((item) => !item?.['@type'] && !item?.['@graph']),
            types: types.slice(0, MAX_LISTED).map((type) => tidy(`${type}`, 100)),
        };
    } catch (error) {
        return { ...described, error: tidy(/** @type {Error} */ (error).message) };
    }
}

/** @type {Gatherer} */
export const json_ld = ({ scan, limited }) => {
    const scripts = queryEach(scan.roots, 'script[type="application/ld+json" i]').filter(
        (script) => !frameAround(script),
    );
    return limited('JSON-LD blocks', scripts, MAX_LISTED).map(describeJsonLd);
};
