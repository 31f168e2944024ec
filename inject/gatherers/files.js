// Whether each image loaded, and the files that a page needs whose requests we do not see or the browser does not make.
import { askHook } from '../collector/ask_hook.js';
import { sleep } from '../collector/motion.js';
import {
    hasSize,
    hrefOf,
    isShown,
    needsAlt,
    ownDocuments,
    queryEach,
    rootOf,
    selectorOf,
    tidy,
    windowOf,
} from '../element.js';
import { isThisPage } from '../text.js';
import { MAX_LISTED, MAX_URL_CHARS, elementsOf, resolveUrl, withSelector } from './common.js';
import { elementForFragment } from './links.js';
/** @import { Found } from '../collector/scan.js' */
/** @import { Gatherer, Placed } from './common.js' */

const MAX_IMAGES = 5000;
const DECODE_WAIT_MS = 1000;
const BROKEN_ICON_PIXELS = 24;
const LAZY_ATTRIBUTE = /^(data-.*(src|lazy|original|url|echo|img)|.+[-:]src)/;
// What authors write for "no image yet", since an empty src is not valid.
const NOTHING = /^(data:[^,]*,|about:blank|\/\/:0)$/;

/** @type {(image: Element) => (string | null)[]} */
const lazySources = (image) =>
    image
        .getAttributeNames()
        .filter((name) => LAZY_ATTRIBUTE.test(name) && !/fallback|error/.test(name))
        .map((name) => resolveUrl(image.getAttribute(name), image));

/** @type {(image: Element) => boolean} */
function awaitsSource(image) {
    const src = tidy(image.getAttribute('src'));
    return NOTHING.test(src) || ((src === '' || src === '#') && lazySources(image).length > 0);
}

/**
 * The src that each image had before a lazy loader gave it its own. A fallback after an error is not that.
 * @type {Map<Node, string | null>}
 */
const dummySources = new Map();
// Each frame's copy of these scripts keeps its own, where the page's copy finds them.
const DUMMIES = Symbol.for('sitecheck dummies');
Reflect.set(window, DUMMIES, dummySources);
new MutationObserver((changes) => {
    const lazy = new Set(changes.filter(({ attributeName }) => attributeName !== 'src').map(({ target }) => target));
    for (const { target, attributeName, oldValue } of changes) {
        if (attributeName !== 'src' || !(target instanceof HTMLImageElement)) continue;
        if (dummySources.has(target) || dummySources.size >= MAX_IMAGES) continue;
        if (lazy.has(target) || lazySources(target).includes(target.src))
            dummySources.set(target, resolveUrl(oldValue, target));
    }
}).observe(document, {
    subtree: true,
    attributeFilter: ['src', 'data-src', 'data-lazy-src', 'data-original'],
    attributeOldValue: true,
});

/**
 * A URL in a srcset may hold commas; only white space ends it.
 * @type {(srcset: string | null) => string[]}
 */
function srcsetUrls(srcset) {
    const candidates = (srcset ?? '').matchAll(/([^\s,](?:\S*[^\s,])?)(?:,+(?=\s|$)|\s[^,]*|$)/g);
    return [...candidates].map((candidate) => candidate[1]);
}

/**
 * An SVG without a size also has no natural width, so only decoding tells it from a broken image.
 * @type {(image: HTMLImageElement, mayWait: boolean) => Promise<boolean>}
 */
async function hasFailed(image, mayWait) {
    if (!image.complete || image.naturalWidth > 0) return false;
    if (!mayWait) return true;
    // Decoding gives nothing if it succeeds, and so does waiting in vain.
    return Boolean(await Promise.race([image.decode().catch(() => true), sleep(DECODE_WAIT_MS)]));
}

/**
 * A counter's image: its author gave it a size of one pixel, or none.
 * @type {(image: HTMLImageElement) => boolean}
 */
const isPixel = (image) =>
    ['width', 'height'].every(
        (side) => parseFloat(image.style.getPropertyValue(side) || `${image.getAttribute(side)}`) <= 1,
    );

/** @type {(found: Found, mayWait: boolean) => Promise<object>} */
async function describeImage({ element, place }, mayWait) {
    const image = /** @type {HTMLImageElement} */ (element);
    const src = tidy(image.getAttribute('src'));
    const hasCandidates = tidy(image.getAttribute('srcset')) !== '' || image.parentElement?.localName === 'picture';
    const isWaiting = awaitsSource(image);
    const hasSource = hasCandidates || (src !== '' && !isWaiting);
    const url = hasSource ? (image.currentSrc || image.src).slice(0, MAX_URL_CHARS) : '';
    const pixel = isPixel(image);
    const failed = url !== '' && (await hasFailed(image, mayWait));
    const sourceless = !hasSource && !isWaiting && place.shown && !pixel;
    const lacksAlt = !place.ariaHidden && !pixel && !(url === '' && !place.shown) && needsAlt(image);
    const leavesGap = failed && place.shown && (tidy(image.alt) !== '' || image.height > BROKEN_ICON_PIXELS);
    const selector = failed || sourceless || lacksAlt ? selectorOf(image) : null;
    const shortUrl = url.startsWith('data:') ? url.slice(0, 60) : url;
    return { failed, sourceless, needsAlt: lacksAlt, pixel, leavesGap, url: shortUrl, selector };
}

/** @type {(element: Element, references: (string | null)[]) => Placed[]} */
const namedUrls = (element, references) =>
    references
        .map((reference) => ({ text: resolveUrl(reference, element) ?? '', element }))
        .filter(({ text }) => text.startsWith('http'));

/** @type {Gatherer} */
export const images = ({ scan, limited, mayWait }) => {
    const found = scan.found.filter(({ tag }) => tag === 'img');
    return Promise.all(limited('images', found, MAX_IMAGES).map((image) => describeImage(image, mayWait)));
};

/** @type {Gatherer} */
export const candidates = ({ scan, located }) => {
    const urls = elementsOf(scan, 'img', 'source').flatMap((element) => {
        const candidates = srcsetUrls(element.getAttribute('srcset'));
        const hasAlternatives = candidates.length > 0 || element.parentElement?.localName === 'picture';
        const fallback = hasAlternatives && element.localName === 'img' ? element.getAttribute('src') : null;
        return namedUrls(element, [...candidates, fallback]);
    });
    return located('image candidates', urls, MAX_IMAGES);
};

/** @type {Gatherer} */
export const media = ({ scan, located }) => {
    const urls = elementsOf(scan, 'video', 'audio', 'source', 'track')
        .filter((element) => element.closest('video, audio'))
        .flatMap((element) => namedUrls(element, [element.getAttribute('src'), element.getAttribute('poster')]));
    return located('media sources', urls);
};

/** @type {Gatherer} */
export const dummies = ({ scan }) => {
    const waiting = elementsOf(scan, 'img')
        .filter(awaitsSource)
        .map((image) => resolveUrl(image.getAttribute('src'), image));
    const replaced = ownDocuments().flatMap((page) => [...(Reflect.get(windowOf(page), DUMMIES)?.values() ?? [])]);
    return [...new Set([...replaced, ...waiting])].filter((url) => url?.startsWith('http')).map((text) => ({ text }));
};

/** @type {(selector: string) => Placed[]} */
const linkedFiles = (selector) =>
    [...document.querySelectorAll(selector)].flatMap((link) => namedUrls(link, [link.getAttribute('href')]));

/** @type {Gatherer} */
export const icons = ({ located }) =>
    located('icons', linkedFiles('link:is([rel~=icon i], [rel^=apple-touch-icon i], [rel=mask-icon i])'));

/** @type {Gatherer} */
export const manifests = () => linkedFiles('link[rel~=manifest i]').slice(0, 1).map(withSelector);

/** @type {Gatherer} The scripts of workers, other than those that are known to have loaded. */
export const workers = ({ limited }) => {
    const scripts = /** @type {string[]} */ (askHook('workers') ?? []).map((url) => tidy(`${url}`, MAX_URL_CHARS));
    const isScript = (/** @type {any} */ entry) => entry.responseStatus === 200 && /script$/.test(entry.contentType);
    const hasLoaded = (/** @type {string} */ url) => performance.getEntriesByName(url).some(isScript);
    const open = [...new Set(scripts)].filter((url) => url.startsWith('http') && !hasLoaded(url));
    return limited('workers', open, MAX_LISTED).map((text) => ({ text }));
};

/**
 * What a <use> names, if it may be missing: `#id` in this document, or a URL. One that draws something is not.
 * @type {(use: SVGUseElement) => string | null}
 */
function undrawnSymbol(use) {
    const written = hrefOf(use)?.trim() ?? '';
    const url = URL.parse(written, use.baseURI);
    if (!url || written === '' || written === '#') return null;
    const isLocal = written.startsWith('#') || isThisPage(url.href, use.ownerDocument);
    const root = rootOf(use);
    if (isLocal && (root.getElementById(written.slice(1)) || elementForFragment(root, url.hash))) return null;
    const drawing = use.ownerSVGElement;
    if (!drawing || use.closest('defs, symbol') || !isShown(use) || !hasSize(drawing) || hasSize(use)) return null;
    return isLocal ? tidy(url.hash) : url.protocol.startsWith('http') ? url.href.slice(0, MAX_URL_CHARS) : null;
}

/** @type {Gatherer} */
export const symbols = ({ scan, located }) => {
    const uses = queryEach(scan.roots, 'use').filter((use) => use instanceof SVGUseElement);
    const missing = uses.map((use) => ({ text: undrawnSymbol(use) ?? '', element: use })).filter(({ text }) => text);
    return located('SVG symbols', missing);
};
