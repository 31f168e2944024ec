// What the document says about itself: title, language, meta tags and main headings.
import { selectorOf } from '../element/selector.js';
import { attribute } from '../element/tree.js';
import { tidy } from '../text.js';
import { MAX_LISTED, MAX_URL_CHARS, resolveUrl } from './common.js';
/** @import { Gatherer } from './common.js' */

/** Google reads none outside the head, and none that is meant for one language or medium. */
const canonicalLinks = () =>
    [...(document.head?.querySelectorAll('link[rel~=canonical i]:not([hreflang], [media])') ?? [])]
        .map((element) => ({ text: resolveUrl(attribute(element, 'href')) ?? '', element }))
        .filter(({ text }) => text !== '');

/** @type {Gatherer} */
export const canonicals = ({ located }) => located('canonicals', canonicalLinks());

/** @type {Gatherer} Each og:image as it is written. */
export const cards = ({ located }) => {
    const tags = [...document.querySelectorAll('meta:is([property="og:image" i], [name="og:image" i])')];
    return located(
        'og:image tags',
        tags.map((element) => ({ text: tidy(attribute(element, 'content')), element })),
    );
};

/** @type {Gatherer} */
export const head = ({ scan }) => {
    /** @type {Record<string, string>} */
    const tags = Object.create(null);
    const robots = [];
    for (const meta of document.querySelectorAll('meta[content]')) {
        const content = tidy(attribute(meta, 'content'), MAX_URL_CHARS);
        for (const name of [attribute(meta, 'property'), attribute(meta, 'name')].map((text) =>
            tidy(text, 60).toLowerCase(),
        )) {
            if (name === 'robots' || name === 'googlebot') robots.push(content);
            else if (/^(og:|twitter:|description$)/.test(name) && content) tags[name] ??= content;
        }
    }
    for (const name of ['og:image', 'og:url', 'twitter:image'])
        if (tags[name]) tags[name] = resolveUrl(tags[name]) ?? '';
    const headings = scan.found.filter(({ tag, place }) => tag === 'h1' && place.shown);
    return {
        quirks: document.compatMode === 'BackCompat',
        h1: headings.slice(0, MAX_LISTED).map(({ element }) => tidy(element.textContent)),
        title: tidy(document.title),
        lang: tidy(attribute(document.documentElement, 'lang') ?? attribute(document.documentElement, 'xml:lang')),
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
        url: resolveUrl(attribute(link, 'href')),
        language: tidy(attribute(link, 'hreflang')),
        isRelative: !/^https?:\/\//i.test(tidy(attribute(link, 'href'))),
        isInBody: !document.head?.contains(link),
        selector: selectorOf(link),
    }));
