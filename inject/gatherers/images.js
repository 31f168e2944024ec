// Whether each image loaded, and the other files that images, video and audio name.
import { sleep } from '../collector/turns.js';
import { needsAlt } from '../element/name.js';
import { selectorOf } from '../element/selector.js';
import { attribute, tagOf } from '../element/tree.js';
import { tidy } from '../text.js';
import { MAX_URL_CHARS, elementsOf, resolveUrl } from './common.js';
/** @import { Found, Scan } from '../collector/scan.js' */
/** @import { Gatherer } from './common.js' */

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
        .map((name) => resolveUrl(attribute(image, name)));

/** @type {(image: Element) => boolean} */
function awaitsSource(image) {
    const src = tidy(attribute(image, 'src'));
    return NOTHING.test(src) || ((src === '' || src === '#') && lazySources(image).length > 0);
}

/**
 * The src that each image had before a lazy loader gave it its own. A fallback after an error is not that.
 * @type {Map<Node, string | null>}
 */
const dummySources = new Map();
new MutationObserver((changes) => {
    const lazy = new Set(changes.filter(({ attributeName }) => attributeName !== 'src').map(({ target }) => target));
    for (const { target, attributeName, oldValue } of changes) {
        if (
            attributeName !== 'src' ||
            !(target instanceof HTMLImageElement) ||
            dummySources.has(target) ||
            dummySources.size >= MAX_IMAGES
        )
            continue;
        if (lazy.has(target) || lazySources(target).includes(target.src))
            dummySources.set(target, resolveUrl(oldValue));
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
    const decoded = image.decode().then(
        () => false,
        () => true,
    );
    return Promise.race([decoded, sleep(DECODE_WAIT_MS).then(() => false)]);
}

/**
 * A counter's image: its author gave it a size of one pixel, or none.
 * @type {(image: HTMLImageElement) => boolean}
 */
const isPixel = (image) =>
    ['width', 'height'].every(
        (side) => parseFloat(image.style.getPropertyValue(side) || `${attribute(image, side)}`) <= 1,
    );

/** @type {(found: Found, mayWait: boolean) => Promise<object>} */
async function describeImage({ element, place }, mayWait) {
    const image = /** @type {HTMLImageElement} */ (element);
    const src = tidy(attribute(image, 'src'));
    const hasCandidates = tidy(attribute(image, 'srcset')) !== '' || image.parentElement?.localName === 'picture';
    const isWaiting = awaitsSource(image);
    const hasSource = hasCandidates || (src !== '' && !isWaiting);
    const url = hasSource ? (image.currentSrc || image.src).slice(0, MAX_URL_CHARS) : '';
    const pixel = isPixel(image);
    const facts = {
        failed: url !== '' && (await hasFailed(image, mayWait)),
        sourceless: !hasSource && !isWaiting && place.shown && !pixel,
        needsAlt: !place.ariaHidden && !pixel && !(url === '' && !place.shown) && needsAlt(image),
    };
    const leavesGap = facts.failed && place.shown && (tidy(image.alt) !== '' || image.height > BROKEN_ICON_PIXELS);
    const isNotable = facts.failed || facts.sourceless || facts.needsAlt;
    return {
        ...facts,
        pixel,
        leavesGap,
        url: url.startsWith('data:') ? url.slice(0, 60) : url,
        selector: isNotable ? selectorOf(image) : null,
    };
}

/** @type {(element: Element, references: (string | null)[]) => {text: string, element: Element}[]} */
export const namedUrls = (element, references) =>
    references
        .map((reference) => ({ text: resolveUrl(reference) ?? '', element }))
        .filter(({ text }) => text.startsWith('http'));

/** @type {(scan: Scan) => {text: string, element: Element}[]} */
const imageCandidates = (scan) =>
    elementsOf(scan, 'img', 'source').flatMap((element) => {
        const candidates = srcsetUrls(attribute(element, 'srcset'));
        const hasAlternatives = candidates.length > 0 || element.parentElement?.localName === 'picture';
        const fallback = hasAlternatives && tagOf(element) === 'img' ? attribute(element, 'src') : null;
        return namedUrls(element, [...candidates, fallback]);
    });

/** @type {(scan: Scan) => {text: string, element: Element}[]} */
const mediaSources = (scan) =>
    elementsOf(scan, 'video', 'audio', 'source', 'track')
        .filter((element) => element.closest('video, audio'))
        .flatMap((element) => namedUrls(element, [attribute(element, 'src'), attribute(element, 'poster')]));

/** @type {Gatherer} */
export const images = ({ scan, limited, mayWait }) =>
    Promise.all(
        limited(
            'images',
            scan.found.filter(({ tag }) => tag === 'img'),
            MAX_IMAGES,
        ).map((image) => describeImage(image, mayWait)),
    );

/** @type {Gatherer} */
export const candidates = ({ scan, located }) => located('image candidates', imageCandidates(scan), MAX_IMAGES);

/** @type {Gatherer} */
export const media = ({ scan, located }) => located('media sources', mediaSources(scan));

/** @type {Gatherer} */
export const dummies = ({ scan }) => {
    const waiting = elementsOf(scan, 'img')
        .filter(awaitsSource)
        .map((image) => resolveUrl(attribute(image, 'src')));
    return [...new Set([...dummySources.values(), ...waiting])]
        .filter((url) => url?.startsWith('http'))
        .map((text) => ({ text }));
};
