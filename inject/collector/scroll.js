// Scrolls a page as far as that could make it load more.
import { queryAll, rectOf, viewportOf } from '../element.js';
import { scheduledWork, watchedTargets } from './ask_hook.js';
import { nextFrame, nextTurn } from './motion.js';

const MAX_SCROLL_STEPS = 20;
const MAX_SCROLLED_BOXES = 3;

export let hasLeftUnseen = false;

export const lazyElements = () => queryAll(document, 'img[loading=lazy i], iframe[loading=lazy i]');

/** @type {(element: Element) => boolean} */
function isOutOfView(element) {
    const { top, left } = rectOf(element);
    const { bottom, right } = viewportOf(element);
    return top >= Math.min(bottom, innerHeight) || left >= Math.min(right, innerWidth);
}

/**
 * Routers watch every link, only to prefetch its page. But the last one may be a "More" that loads by itself.
 * @type {(observed: Element[]) => Element[]}
 */
function withoutTextLinks(observed) {
    const isTextLink = (/** @type {Element} */ element) =>
        element.matches('a[href]:not([data-bg], [data-src], :has(img, video, iframe))') &&
        /\S/.test(element.textContent);
    const last = observed.findLast(isTextLink);
    return observed.filter((element) => element === last || !isTextLink(element));
}

/**
 * Where scrolling could make the page load more: elements that it observes, and boxes whose scrolling it hears.
 * @param {boolean} shortcuts Without them, the page is scrolled whether it listens or not, and to each lazy element.
 */
export function scrollTargets(shortcuts) {
    const lazy = shortcuts ? [] : lazyElements();
    // A shadow root, to which React listens in the overlay of Next.js, does not scroll.
    const heard = watchedTargets('scrolled').filter((target) => !(target instanceof DocumentFragment));
    const boxes = [...(shortcuts ? [] : [window]), ...heard].map((target) =>
        target instanceof Element
            ? target
            : (target instanceof Document ? target : /** @type {Window} */ (target).document).scrollingElement,
    );
    const canScroll = (/** @type {Element} */ box) =>
        box.scrollHeight > box.clientHeight &&
        (box === box.ownerDocument.scrollingElement || /auto|scroll/.test(getComputedStyle(box).overflowY));
    const observed = [...watchedTargets('observed'), ...lazy].filter((target) => target instanceof Element);
    const scrolled = [...new Set(boxes)].filter((box) => box !== null);
    return {
        boxes: scrolled.filter(canScroll),
        observed: (shortcuts ? withoutTextLinks(observed) : observed).filter(isOutOfView),
    };
}

/**
 * The browser tells of a scroll only with its next frame, which has to be waited for and painted. So this tells the
 * listeners at once, and gives whether they ask for a frame, or change the page.
 * @type {(box: Element) => Promise<boolean>}
 */
async function needsFrameAfterScroll(box) {
    const page = box.ownerDocument;
    const [before, size] = [scheduledWork().frames, page.all.length];
    const isPage = box === page.scrollingElement;
    (isPage ? page : box).dispatchEvent(new Event('scroll', { bubbles: isPage }));
    await nextTurn();
    return scheduledWork().frames > before || page.all.length !== size;
}

/**
 * Scrolls over the heights measured at the start, so that an endless feed ends.
 * @param {boolean} shortcuts
 */
export async function scrollThrough(shortcuts) {
    const { boxes, observed } = scrollTargets(shortcuts);
    const unseen = new Set(observed);
    const show = async () => {
        for (const element of unseen) if (!isOutOfView(element) && rectOf(element).bottom >= 0) unseen.delete(element);
        await nextFrame();
    };
    for (const box of boxes.slice(0, MAX_SCROLLED_BOXES)) {
        const distance = box.scrollHeight - box.clientHeight;
        const steps = Math.min(Math.ceil(distance / box.clientHeight), MAX_SCROLL_STEPS);
        for (let step = 1; step <= steps; step++) {
            box.scrollTo({ top: (distance * step) / steps, behavior: 'instant' });
            if (!shortcuts || step === steps || (await needsFrameAfterScroll(box))) await show();
        }
    }
    // If there are too many, the last are the likeliest to load more.
    for (let step = 0; step < MAX_SCROLL_STEPS && unseen.size > 0; step++) {
        const element = [...unseen][unseen.size - 1];
        unseen.delete(element);
        element.scrollIntoView({ block: 'end', behavior: 'instant' });
        await show();
    }
    hasLeftUnseen = unseen.size > 0 || boxes.length > MAX_SCROLLED_BOXES;
}
