// Gathers the facts about a settled page. It reports what it sees, and judges nothing.
/* exported collect, outlineElements */

const MAX_LINKS = 50000;
const MAX_ANCHORS = 50000;
const MAX_IMAGES = 5000;
const MAX_LISTED = 200;
const MAX_URL_CHARS = 8000;
const DECODE_WAIT_MS = 1000;

/** @type {(reference: string | null) => string | null} */
function resolveUrl(reference) {
    try {
        return reference?.trim() ? new URL(reference, document.baseURI).href.slice(0, MAX_URL_CHARS) : null;
    } catch {
        return tidy(reference);
    }
}

/**
 * A URL in a srcset may hold commas; only white space ends it.
 * @type {(srcset: string | null) => string[]}
 */
function srcsetUrls(srcset) {
    const candidates = (srcset ?? '').matchAll(/([^\s,](?:\S*[^\s,])?)(?:,+(?=\s|$)|\s[^,]*|$)/g);
    return [...candidates].map((candidate) => candidate[1]);
}

/** @type {(scan: Scan, ...tags: string[]) => Element[]} */
const elementsOf = (scan, ...tags) => scan.found.filter(({ tag }) => tags.includes(tag)).map(({ element }) => element);

function describeHead() {
    /** @type {Record<string, string>} */
    const tags = Object.create(null);
    const robots = [];
    for (const meta of document.querySelectorAll('meta[content]')) {
        const content = tidy(attribute(meta, 'content'), MAX_URL_CHARS);
        for (const name of [attribute(meta, 'property'), attribute(meta, 'name')].map((text) => tidy(text, 60).toLowerCase())) {
            if (name === 'robots') robots.push(content);
            else if (/^(og:|twitter:|description$)/.test(name) && content) tags[name] ??= content;
        }
    }
    for (const name of ['og:image', 'og:url', 'twitter:image']) if (tags[name]) tags[name] = resolveUrl(tags[name]) ?? '';
    const canonical = document.head?.querySelector('link[rel~=canonical i]:not([hreflang], [media])');
    return {
        title: tidy(document.title),
        lang: tidy(attribute(document.documentElement, 'lang') ?? attribute(document.documentElement, 'xml:lang')),
        canonical: canonical ? resolveUrl(attribute(canonical, 'href')) : null,
        robots: robots.length > 0 ? tidy(robots.join(', ')) : null,
        tags: Object.entries(tags).slice(0, MAX_LISTED),
    };
}

/** @type {(script: Element) => object} */
function describeJsonLd(script) {
    const source = script.textContent ?? '';
    const described = { excerpt: source.trim().slice(0, 200), selector: selectorOf(script) };
    try {
        const items = [JSON.parse(source)].flat();
        const typesOf = (/** @type {any} */ item) => [item?.['@type'] ?? []].flat();
        const graphs = items.flatMap((item) => item?.['@graph'] ?? []);
        return {
            ...described,
            lacksContext: items.some((item) => !item?.['@context']),
            lacksType: items.some((item) => !item?.['@type'] && !item?.['@graph']),
            types: [...items, ...graphs].flatMap(typesOf).slice(0, MAX_LISTED).map((type) => tidy(`${type}`, 100)),
        };
    } catch (error) {
        return { ...described, error: tidy(/** @type {Error} */ (error).message) };
    }
}

/** @type {(scan: Scan) => {links: string[][], placeholders: {text: string, element: Element}[]}} */
function describeLinks(scan) {
    /** @type {Map<string, string>} */
    const links = new Map();
    const placeholders = [];
    for (const element of elementsOf(scan, 'a', 'area')) {
        const name = attribute(element, 'name');
        if (name) scan.anchors.add(name);
        const written = attribute(element, 'href');
        if (written === null || written.length > MAX_URL_CHARS) continue;
        const url = element instanceof HTMLAnchorElement ? element.href : (resolveUrl(written) ?? '');
        if (written.trim() === '' || url.startsWith('javascript:')) {
            if (attribute(element, 'role') !== 'button') placeholders.push({ text: tidy(written, 100), element });
        } else if (url.startsWith('http') && !links.has(url)) links.set(url, written);
    }
    return { links: [...links], placeholders };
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

/** Stops the page for good, if that is certain to work and it has shown no wish to store anything. */
function retire() {
    try {
        const hasStored = localStorage.length + sessionStorage.length > 0 || document.cookie !== '' || window.name !== '';
        return !hasStored && window.length === 0 && !dispatchEvent(new Event('sitecheck-retire', { cancelable: true }));
    } catch {
        return false;
    }
}

/** @param {{content: string | null, outline: boolean, mayWait: boolean}} options */
async function collect({ content, outline, mayWait }) {
    const scan = scanDocument([...(content === null ? [] : [content]), ...CONTENT_AREAS].join());
    /** @type {string[]} */
    const clipped = [];

    /** @type {<T>(name: string, items: T[], limit: number) => T[]} */
    const limited = (name, items, limit) => {
        if (items.length > limit) clipped.push(`${limit} ${name}`);
        return items.slice(0, limit);
    };
    /** @type {(name: string, items: {text: string, element: Element}[], limit?: number) => object[]} */
    const located = (name, items, limit = MAX_LISTED) => {
        const seen = new Set();
        const distinct = items.filter(({ text }) => !seen.has(text) && seen.add(text));
        return limited(name, distinct, limit).map(({ text, element }) => ({ text, selector: selectorOf(element) }));
    };

    const { links, placeholders } = describeLinks(scan);
    const images = limited('images', scan.found.filter(({ tag }) => tag === 'img'), MAX_IMAGES);
    const anchors = limited('anchors', [...scan.anchors], MAX_ANCHORS);
    const headings = scan.found.filter(({ tag, place }) => tag === 'h1' && place.shown);
    const jsonLd = scan.roots.flatMap((root) => [...root.querySelectorAll('script[type="application/ld+json" i]')]);
    return JSON.stringify({
        ...describeHead(),
        h1: headings.slice(0, MAX_LISTED).map(({ element }) => tidy(element.textContent)),
        drawn: isDrawn(),
        quirks: document.compatMode === 'BackCompat',
        overlay: findOverlay(),
        content: describeContent(scan, content, outline),
        links: limited('links', links, MAX_LINKS),
        anchors: anchors.length === scan.anchors.size ? anchors.filter((id) => id.length <= MAX_URL_CHARS) : null,
        placeholders: located('placeholder links', placeholders),
        candidates: located('image candidates', imageCandidates(scan), MAX_IMAGES),
        media: located('media sources', mediaSources(scan)),
        unnamed: located('unnamed controls', describeUnnamed(scan, 'control')),
        unlabelled: located('unlabelled fields', describeUnnamed(scan, 'field')),
        leaks: located('template tags', findLeaks(scan)),
        jsonLd: limited('JSON-LD blocks', jsonLd, MAX_LISTED).map(describeJsonLd),
        images: await Promise.all(images.map((image) => describeImage(image, mayWait))),
        clipped,
        retired: mayWait && !document.querySelector('meta[http-equiv=refresh i], video, audio') && retire(),
    });
}

/**
 * Marks the faulty elements for a screenshot, and brings the first into view.
 * @param {string[]} selectors
 */
function outlineElements(selectors) {
    const elements = selectors.map(findBySelector);
    const shown = elements.filter((element) => element instanceof HTMLElement).filter(isShown);
    for (const { style } of shown) {
        style.setProperty('outline', '4px solid #e5202a', 'important');
        style.setProperty('outline-offset', '2px', 'important');
    }
    scrollTo({ top: 0, behavior: 'instant' });
    if (shown.length > 0 && isOutOfView(shown[0])) shown[0].scrollIntoView({ block: 'center', behavior: 'instant' });
}
