// The page's versions in other languages.
import { selectorOf } from '../element/selector.js';
import { attribute } from '../element/tree.js';
import { tidy } from '../text.js';
import { MAX_LISTED, resolveUrl } from './common.js';
/** @import { Gatherer } from './common.js' */

const ALTERNATE = 'link[rel~=alternate i][hreflang][href]:not([type*=rss i], [type*=atom i])';

/** @type {Gatherer} */
export const alternates = ({ limited }) =>
    limited('language alternates', [...document.querySelectorAll(ALTERNATE)], MAX_LISTED).map((link) => ({
        url: resolveUrl(attribute(link, 'href')),
        language: tidy(attribute(link, 'hreflang')),
        isRelative: !/^https?:\/\//i.test(tidy(attribute(link, 'href'))),
        isInBody: !document.head?.contains(link),
        selector: selectorOf(link),
    }));
