// Waits for the work that the page has scheduled, and says whether it looks finished. The network is watched from C.
/* exported settle, scrollThrough */

const SPARSE_CHARS = 40;
const SPARSE_CHARS_WITH_SPINNER = 200;
const LARGE_PICTURE_PIXELS = 60000;
const MAX_SCROLL_STEPS = 20;
const MAX_REFRESH_DELAY_S = 5;
const FRAME_WAIT_MS = 500;
const PAGE_FURNITURE = new Set(['aside', 'footer', 'header', 'nav']);
const BUSY = '[aria-busy=true], [role=progressbar]:not([aria-valuenow]), progress:not([value])';
const NAMED_BUSY = '[class*=spin i], [class*=skeleton i], [class*=load i], [id*=load i], [id*=spin i]';
// A whole word, so that an uploader is no loader.
const BUSY_WORD = /((?<![a-zA-Z])(spin|spinner|skeleton|loading|(pre)?loader)|Spinner|Skeleton|Loading|Loader)(?![a-z])/;

let observersServed = 0;
let hasLeftUnseen = false;

/** @type {() => Promise<unknown>} */
const nextTurn = () =>
    new Promise((resolve) => {
        const channel = new MessageChannel();
        channel.port1.onmessage = resolve;
        channel.port2.postMessage(0);
    });

/** Observers and scroll listeners run after a frame. */
async function nextFrame() {
    await Promise.race([new Promise(requestAnimationFrame), sleep(FRAME_WAIT_MS)]);
    await nextTurn();
}

/** @type {(until: number) => Promise<void>} */
async function scheduledWorkEnds(until) {
    const idle = new Promise((resolve) => addEventListener('sitecheck-idle', resolve, { once: true }));
    await Promise.race([idle, sleep(until - performance.now())]);
    await nextTurn();
}

/** @type {(list: 'observed' | 'scrolled' | 'clicked') => EventTarget[]} */
function watchedTargets(list) {
    /** @type {Set<EventTarget>} */
    const targets = new Set();
    askHook(`sitecheck-ask-${list}`, `sitecheck-${list}`, (event) => targets.add(event.composedPath()[0]));
    return [...targets];
}

/** Watching the whole DOM would never end on a page with a clock. */
function drawingSignature() {
    const { links, images, head, title } = document;
    return [links.length, images.length, head?.childElementCount, title, document.querySelector('h1')?.textContent].join();
}

/** @type {(until: number) => Promise<boolean>} */
async function becomesQuiet(until) {
    let previous = '';
    for (let stableTurns = 0; stableTurns < 2; ) {
        const work = scheduledWork();
        const signature = `${work.activity} ${drawingSignature()}`;
        const owesFrame = work.observers > observersServed;
        observersServed = work.observers;
        stableTurns = signature === previous && work.short === 0 && !owesFrame ? stableTurns + 1 : 0;
        previous = signature;
        if (owesFrame) await nextFrame();
        else if (work.short > 0 && performance.now() > until) return false;
        else if (stableTurns < 2) await (work.short > 0 ? scheduledWorkEnds(until) : nextTurn());
        if (performance.now() > until + FRAME_WAIT_MS) return stableTurns > 0;
    }
    return true;
}

/** The start of the content's text, or null if a large picture shows that the page is drawn. */
function openingText() {
    let text = '';
    let hasPicture = false;
    someElement(document.querySelector('main, [role=main]') ?? document.documentElement, (element, tag) => {
        if (PAGE_FURNITURE.has(tag)) return null;
        if (DRAWING_TAGS.has(tag)) hasPicture ||= element.clientWidth * element.clientHeight >= LARGE_PICTURE_PIXELS;
        for (const child of childrenOf(element, tag)) if (child instanceof Text) text += tidy(child.data);
        return hasPicture || text.length >= SPARSE_CHARS_WITH_SPINNER;
    });
    return hasPicture ? null : text;
}

function showsSpinner() {
    const nameOf = (/** @type {Element} */ element) => `${attribute(element, 'class')} ${attribute(element, 'id')}`;
    const named = [...document.querySelectorAll(NAMED_BUSY)].filter((element) => BUSY_WORD.test(nameOf(element)));
    return [...document.querySelectorAll(BUSY), ...named].some((element) => isShown(element) && hasSize(element));
}

/** `sparse` is next to nothing; `loading` is nothing, or a sign that more will come. */
function glance() {
    // Whatever would be reported as blank or stuck is waited for, also where there is text that cannot be seen yet.
    if (document.scripts.length > 0 && (!isDrawn() || isLoadingView(readView())) && !findOverlay()) return { sparse: true, loading: true };
    const text = openingText();
    if (text === null || text.length >= SPARSE_CHARS_WITH_SPINNER || findOverlay()) return { sparse: false, loading: false };
    const saysSo = text.length < SPARSE_CHARS && /^loading\b|^please wait|(…|\.\.\.)$/i.test(text);
    const loading = document.scripts.length > 0 && (saysSo || showsSpinner());
    return { sparse: loading || text.length < SPARSE_CHARS, loading };
}

/** @type {(root: ParentNode) => ParentNode[]} */
function openRoots(root) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT);
    const roots = [root];
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
        const element = /** @type {Element} */ (node);
        if (element.shadowRoot instanceof ShadowRoot && !isInjected(element, tagOf(element)))
            roots.push(...openRoots(element.shadowRoot));
    }
    return roots;
}

const lazyElements = () =>
    openRoots(document).flatMap((root) => [...root.querySelectorAll('img[loading=lazy i], iframe[loading=lazy i]')]);

function refreshIsDue() {
    const content = document.querySelector('meta[http-equiv=refresh i]')?.getAttribute('content') ?? '';
    const delay = parseFloat(content);
    return delay <= (/[;,]\s*\S/.test(content) ? MAX_REFRESH_DELAY_S : 1);
}

/** @type {(element: Element) => boolean} */
function isOutOfView(element) {
    const { top, left } = element.getBoundingClientRect();
    return top >= innerHeight || left >= innerWidth;
}

/**
 * Where scrolling could make the page load more: elements that it observes, and boxes whose scrolling it hears.
 * @param {boolean} shortcuts Without them, the page is scrolled whether it listens or not, and to each lazy element.
 */
function scrollTargets(shortcuts) {
    const lazy = shortcuts ? [] : lazyElements();
    const boxes = [...(shortcuts ? [] : [window]), ...watchedTargets('scrolled')].map((target) => (target instanceof Element ? target : document.scrollingElement));
    const canScroll = (/** @type {Element} */ box) =>
        box.scrollHeight > box.clientHeight && (box === document.scrollingElement || /auto|scroll/.test(getComputedStyle(box).overflowY));
    return {
        boxes: [...new Set(boxes)].filter((box) => box !== null).filter(canScroll),
        observed: [...watchedTargets('observed'), ...lazy].filter((target) => target instanceof Element).filter(isOutOfView),
    };
}

/**
 * Scrolls over the heights measured at the start, so that an endless feed ends.
 * @param {boolean} shortcuts
 */
async function scrollThrough(shortcuts) {
    const { boxes, observed } = scrollTargets(shortcuts);
    const unseen = new Set(observed);
    const show = async () => {
        for (const element of unseen) if (!isOutOfView(element) && element.getBoundingClientRect().bottom >= 0) unseen.delete(element);
        await nextFrame();
    };
    for (const box of boxes.slice(0, 3)) {
        const distance = box.scrollHeight - box.clientHeight;
        const steps = Math.min(Math.ceil(distance / box.clientHeight), MAX_SCROLL_STEPS);
        for (let step = 1; step <= steps; step++) {
            box.scrollTo({ top: (distance * step) / steps, behavior: 'instant' });
            await show();
        }
    }
    // If there are too many, the last are the likeliest to load more.
    for (let step = 0; step < MAX_SCROLL_STEPS && unseen.size > 0; step++) {
        const element = [...unseen][unseen.size - 1];
        unseen.delete(element);
        element.scrollIntoView({ block: 'end', behavior: 'instant' });
        await show();
    }
    hasLeftUnseen = unseen.size > 0;
}

/** @param {{patienceMs: number, waitFor: string | null, scrolled: boolean, shortcuts: boolean}} options */
async function settle({ patienceMs, waitFor, scrolled, shortcuts }) {
    const until = performance.now() + patienceMs;
    let quiet = await becomesQuiet(until);
    if (shortcuts && hurryLazyElements()) quiet = await becomesQuiet(until);
    // Fonts and CSS images are only requested once there is a layout.
    document.documentElement.getBoundingClientRect();
    const { sparse, loading } = glance();
    const targets = scrolled ? null : scrollTargets(shortcuts);
    const work = scheduledWork();
    return {
        quiet,
        cutShort: work.abandoned > 0 || hasLeftUnseen,
        sparse,
        loading,
        expectsMore: refreshIsDue() || (work.long > 0 && (sparse || showsSpinner())),
        waiting: waitFor !== null && !findOverlay() && !openRoots(document).some((root) => root.querySelector(waitFor)),
        reading: loading || (sparse && work.short > 0),
        scrollable: targets !== null && targets.boxes.length + targets.observed.length > 0,
    };
}
