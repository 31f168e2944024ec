// Moves the page on for a pass: waits so that its own scripts can run, scrolls it in a way that can be undone, and
// ends its animations.
import { rootsIn, shieldForms } from '../element.js';

export const FRAME_WAIT_MS = 500;

/** @type {(ms: number) => Promise<void>} */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export const nextTurn = () =>
    new Promise((resolve) => {
        const channel = new MessageChannel();
        channel.port1.onmessage = resolve;
        channel.port2.postMessage(0);
    }).then(() => shieldForms());

/** Observers and scroll listeners run after a frame. */
export async function nextFrame() {
    await Promise.race([new Promise(requestAnimationFrame), sleep(FRAME_WAIT_MS)]);
    await nextTurn();
}

export class Scroller {
    /** @type {Map<Element, ScrollToOptions>} */
    #starts = new Map();

    /** @type {(box: Element, left: number, top: number) => void} */
    move(box, left, top) {
        if (!this.#starts.has(box))
            this.#starts.set(box, { left: box.scrollLeft, top: box.scrollTop, behavior: 'instant' });
        box.scrollBy({ left, top, behavior: 'instant' });
    }

    restore() {
        for (const [box, start] of this.#starts) box.scrollTo(start);
        this.#starts.clear();
    }
}

/** @type {(roots: (Document | ShadowRoot)[]) => Animation[]} */
export const runningAnimations = (roots) =>
    roots.flatMap((root) => root.getAnimations()).filter(({ playState }) => playState === 'running');

/**
 * Brings animations and transitions to their end, and returns whether any had one.
 * @param {(Document | ShadowRoot)[]} roots
 */
export function finishAnimations(roots = rootsIn()) {
    /** @type {(animation: Animation) => boolean} */
    const hasEnd = ({ timeline, effect }) =>
        timeline instanceof DocumentTimeline && Number.isFinite(effect?.getComputedTiming().endTime);
    const ending = runningAnimations(roots).filter((animation) => animation.playbackRate !== 0 && hasEnd(animation));
    for (const animation of ending) animation.finish();
    return ending.length > 0;
}
