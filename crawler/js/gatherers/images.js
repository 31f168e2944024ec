// Whether each image loaded, and the other files that images, video and audio name.

const MAX_IMAGES = 5000;
const DECODE_WAIT_MS = 1000;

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
    const decoded = image.decode().then(() => false, () => true);
    return Promise.race([decoded, sleep(DECODE_WAIT_MS).then(() => false)]);
}

/** @type {(found: Found, mayWait: boolean) => Promise<object>} */
async function describeImage({ element, place }, mayWait) {
    const image = /** @type {HTMLImageElement} */ (element);
    const hasCandidates = tidy(attribute(image, 'srcset')) !== '' || image.parentElement?.localName === 'picture';
    const hasSource = hasCandidates || tidy(attribute(image, 'src')) !== '';
    const url = hasSource ? (image.currentSrc || image.src).slice(0, MAX_URL_CHARS) : '';
    const facts = {
        failed: url !== '' && (await hasFailed(image, mayWait)),
        sourceless: !hasSource && !image.getAttributeNames().some((name) => /^(data-.*(src|lazy|original|url|echo|img)|.+[-:]src)/.test(name)),
        needsAlt: !place.unspoken && needsAlt(image),
    };
    const isNotable = facts.failed || facts.sourceless || facts.needsAlt;
    return { ...facts, url: url.startsWith('data:') ? url.slice(0, 60) : url, selector: isNotable ? selectorOf(image) : null };
}

/** @type {(element: Element, references: (string | null)[]) => {text: string, element: Element}[]} */
const namedUrls = (element, references) =>
    references.map((reference) => ({ text: resolveUrl(reference) ?? '', element })).filter(({ text }) => text.startsWith('http'));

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

gatherers.images = ({ scan, limited, mayWait }) =>
    Promise.all(limited('images', scan.found.filter(({ tag }) => tag === 'img'), MAX_IMAGES).map((image) => describeImage(image, mayWait)));

gatherers.candidates = ({ scan, located }) => located('image candidates', imageCandidates(scan), MAX_IMAGES);

gatherers.media = ({ scan, located }) => located('media sources', mediaSources(scan));
