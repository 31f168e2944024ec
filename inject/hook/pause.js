// Holds up the timers that the page set before an action, so that a toast or a ticker is not taken for its effect.
import { answer } from './answers.js';
import { apply, builtIn } from './built_ins.js';

// Quicker ones may be a loop through which the page does all its drawing.
const MIN_PAUSED_MS = 250;
const MAX_AWAITED_MS = 5000;

/** @type {(() => void)[]} */
let overdue = [];
let pauses = 0;
let isPaused = false;
/** When the last of the timers that were set during the pause is due. */
let dueAt = 0;

/** @type {(callback: Function, delay: number) => Function} What a timer is to call in place of `callback`. */
export function pausable(callback, delay) {
    if (delay < MIN_PAUSED_MS) return callback;
    if (isPaused && delay <= MAX_AWAITED_MS) dueAt = builtIn.max(dueAt, builtIn.now() + delay);
    const pausesBefore = pauses;
    let isOverdue = false;
    return (/** @type {unknown[]} */ ...values) => {
        const run = () => ((isOverdue = false), apply(callback, window, values));
        if (!isPaused || pausesBefore === pauses) return run();
        if (!isOverdue) overdue[overdue.length] = run;
        isOverdue = true;
    };
}

export function allowPausing() {
    answer('pause', () => {
        pauses++;
        isPaused = true;
    });
    answer('due', () => dueAt - builtIn.now());
    answer('resume', () => {
        const due = overdue;
        [overdue, isPaused] = [[], false];
        for (let i = 0; i < due.length; i++) due[i]();
        return due.length;
    });
}
