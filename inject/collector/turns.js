// Waits, so that the page's own scripts can run.
import { shieldForms } from '../element/forms.js';

export const FRAME_WAIT_MS = 500;

/** @type {(ms: number) => Promise<void>} */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** @type {() => Promise<unknown>} */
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
