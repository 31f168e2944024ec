// The browser drops keys and clicks until a document has been drawn, which is late on a busy machine.
/* exported firstFrame */

const MAX_FRAME_WAIT_MS = 2000;

/** A frame that is out of view is not drawn, hence the limit. */
async function firstFrame() {
    if (performance.getEntriesByType('paint').length > 0) return;
    const limit = AbortSignal.timeout(MAX_FRAME_WAIT_MS);
    await new Promise((resolve) => {
        limit.onabort = resolve;
        requestAnimationFrame(() => requestAnimationFrame(resolve));
    });
}
