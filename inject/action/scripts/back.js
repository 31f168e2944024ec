// Goes back after the target has led to another route, and looks whether the page that it left is there again.
import { FRAME_WAIT_MS, sleep } from '../../collector/motion.js';
import { historyIndex, start } from '../aftermath.js';
import { takeSnapshot } from '../changes.js';
import { aimed, notes, routeOf } from '../target.js';
import { pressTarget, settle } from './inputs.js';
/** @import { Snapshot } from '../changes.js' */
/** @import { Script } from '../script.js' */

// Between these shares of the content it is unclear which page this is.
const MIN_RETURNED = 0.5;
const MAX_STRAYED = 0.15;
const PATIENT_MS = 2000;

/** @type {(one: Snapshot, other: Snapshot) => string[]} */
const onlyIn = (one, other) => [...one.keys()].filter((what) => !other.has(what));

/** @type {(there: Snapshot) => string} How it compares with the start, and with the page that was left. */
function aimNow(there) {
    if (routeOf() !== start.route) return 'missed';
    const now = takeSnapshot();
    const shareOf = (/** @type {string[]} */ texts) => texts.filter((what) => now.has(what)).length / texts.length;
    const [went, came] = [onlyIn(start.shown, there), onlyIn(there, start.shown)];
    // A route that opens a dialog takes nothing away.
    const returned = went.length > 0 ? shareOf(went) : came.length > 0 ? 1 - shareOf(came) : 1;
    if (returned >= MIN_RETURNED) return 'reached';
    // Other content of about the same amount is a feed that has moved on.
    const isRenewed = onlyIn(now, there).length >= Math.max(went.length * MIN_RETURNED, 3);
    return returned > MAX_STRAYED || isRenewed ? 'unknown' : 'missed';
}

/** @type {Script} */
export async function* back(context) {
    if (!aimed.goesOn) yield* pressTarget();
    if (context.isInterrupted || routeOf() === start.route || start.historyIndex < 0) return;
    // The route took the page's place in the history, so Back would skip the page, or leave the site.
    if (historyIndex() <= start.historyIndex) {
        Object.assign(notes.outcome, { aim: 'missed', value: 'replaced' });
        return;
    }
    const there = takeSnapshot();
    const popped = new Promise((resolve) => addEventListener('popstate', resolve, { once: true }));
    history.back();
    await Promise.race([popped, sleep(4 * FRAME_WAIT_MS)]);
    yield* settle();
    if (context.isPatient && aimNow(there) === 'missed') {
        await sleep(PATIENT_MS);
        yield* settle();
    }
    if (context.isInterrupted) return;
    Object.assign(notes.outcome, { aim: aimNow(there), value: routeOf() === start.route ? 'address' : 'elsewhere' });
}
