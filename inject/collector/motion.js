// Moves the page for a pass: scrolls it in a way that can be undone, and ends its animations.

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

/**
 * Brings animations and transitions to their end, and returns whether any had one.
 * @param {(Document | ShadowRoot)[]} roots
 */
export function finishAnimations(roots = [document]) {
    const ending = roots
        .flatMap((root) => root.getAnimations())
        .filter(({ playState, playbackRate }) => playState === 'running' && playbackRate !== 0)
        .filter(
            ({ timeline, effect }) =>
                timeline instanceof DocumentTimeline && Number.isFinite(effect?.getComputedTiming().endTime),
        );
    for (const animation of ending) animation.finish();
    return ending.length > 0;
}
