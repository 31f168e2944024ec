// The files that a page needs, and whose requests we do not see or the browser does not make.
import { askHook } from '../collector/ask_hook.js';
import { selectorOf } from '../element/selector.js';
import { attribute, hrefOf, rootOf } from '../element/tree.js';
import { hasSize, isShown } from '../element/visibility.js';
import { tidy } from '../text.js';
import { MAX_LISTED, MAX_URL_CHARS } from './common.js';
import { namedUrls } from './images.js';
import { elementForFragment } from './links.js';
/** @import { Gatherer } from './common.js' */

/** @type {(selector: string) => {text: string, element: Element}[]} */
const linkedFiles = (selector) =>
    [...document.querySelectorAll(selector)].flatMap((link) => namedUrls(link, [attribute(link, 'href')]));

/** @type {Gatherer} */
export const icons = ({ located }) =>
    located('icons', linkedFiles('link:is([rel~=icon i], [rel^=apple-touch-icon i], [rel=mask-icon i])'));

/** @type {Gatherer} */
export const manifests = () =>
    linkedFiles('link[rel~=manifest i]')
        .slice(0, 1)
        .map(({ text, element }) => ({ text, selector: selectorOf(element) }));

/** @type {Gatherer} The scripts of workers, other than those that are known to have loaded. */
export const workers = ({ limited }) => {
    const scripts = new Set(
        /** @type {string[]} */ (askHook('workers') ?? []).map((url) => tidy(`${url}`, MAX_URL_CHARS)),
    );
    const hasLoaded = (/** @type {string} */ url) =>
        performance
            .getEntriesByName(url)
            .some(
                (entry) =>
                    Reflect.get(entry, 'responseStatus') === 200 && /script$/.test(Reflect.get(entry, 'contentType')),
            );
    const open = [...scripts].filter((url) => url.startsWith('http') && !hasLoaded(url));
    return limited('workers', open, MAX_LISTED).map((text) => ({ text }));
};

/**
 * What a <use> names, if it may be missing: `#id` in this document, or a URL. One that draws something is not.
 * @type {(use: SVGUseElement) => string | null}
 */
function undrawnSymbol(use) {
    const written = hrefOf(use)?.trim() ?? '';
    const url = URL.parse(written, document.baseURI);
    if (!url || written === '' || written === '#') return null;
    const isLocal = written.startsWith('#') || url.href.split('#')[0] === document.URL.split('#')[0];
    const root = rootOf(use);
    if (isLocal && (root.getElementById(written.slice(1)) || elementForFragment(root, url.hash))) return null;
    const drawing = use.ownerSVGElement;
    if (!drawing || use.closest('defs, symbol') || !isShown(use) || !hasSize(drawing) || hasSize(use)) return null;
    return isLocal ? tidy(url.hash) : url.protocol.startsWith('http') ? url.href.slice(0, MAX_URL_CHARS) : null;
}

/** @type {Gatherer} */
export const symbols = ({ scan, located }) => {
    const uses = scan.roots
        .flatMap((root) => [...root.querySelectorAll('use')])
        .filter((use) => use instanceof SVGUseElement);
    return located(
        'SVG symbols',
        uses.map((use) => ({ text: undrawnSymbol(use) ?? '', element: use })).filter(({ text }) => text !== ''),
    );
};
