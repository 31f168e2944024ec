// When and where real input reaches an element. Signing in uses it too.
import { clickPointOf } from '../element/hit.js';

const MAX_FRAME_WAIT_MS = 2000;

/**
 * The browser drops keys and clicks until a document has been drawn, which is late on a busy machine. A frame that is out
 * of view is never drawn, hence the limit.
 */
export async function firstFrame() {
    if (performance.getEntriesByType('paint').length > 0) return;
    const limit = AbortSignal.timeout(MAX_FRAME_WAIT_MS);
    await new Promise((resolve) => {
        limit.onabort = resolve;
        requestAnimationFrame(() => requestAnimationFrame(resolve));
    });
}

/** @type {(element: Element, offsets: {offsetX?: number, offsetY?: number}) => {x: number, y: number, isCovered: boolean}} */
export function pointIn(element, { offsetX = -1, offsetY = -1 }) {
    const aim = () => clickPointOf(element, { offset: { x: offsetX, y: offsetY } });
    // A frame cannot tell whether it is itself in view.
    if (aim().isCovered || window !== top)
        element.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
    return aim();
}
