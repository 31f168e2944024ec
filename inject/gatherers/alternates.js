// The page's versions in other languages: each as its URL, how that is written, where it is named, and
// its code, with spaces between.
import { attribute } from '../element/tree.js';
import { tidy } from '../text.js';
import { resolveUrl } from './common.js';
/** @import { Gatherer } from './common.js' */

/** @type {Gatherer} */
export const alternates = ({ located }) => {
    const links = [
        ...document.querySelectorAll('link[rel~=alternate i][hreflang][href]:not([type*=rss i], [type*=atom i])'),
    ];
    const describe = (/** @type {Element} */ link) =>
        [
            resolveUrl(attribute(link, 'href')) ?? '',
            /^https?:\/\//i.test(tidy(attribute(link, 'href'))) ? 'absolute' : 'relative',
            document.head?.contains(link) ? 'head' : 'body',
            tidy(attribute(link, 'hreflang')),
        ].join(' ');
    return located(
        'language alternates',
        links.map((element) => ({ text: describe(element), element })),
    );
};
