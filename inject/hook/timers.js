// Counts the page's timers as work, as long as they do not just keep repeating.
import { apply, builtIn, wrap } from './built_ins.js';
import { abandonWork, beginWork, counts, endWork, pendingWork } from './work.js';

export const SHORT_TIMER_MS = 1000;
const LONG_TIMER_MS = 5000;
const BUDGET_MS = 1000;
// Every `await sleep()` passes a promise's resolver, and those all look alike.
const RESOLVER = 'function () { [native code] }';
const SLEEP_BUDGET_MS = 2000;
// Timers and frames are charged what they take on an idle machine, so that a busy one waits for just as many.
const SHORTEST_TIMER_MS = 4;
const FRAME_MS = 16;
const SLACK_MS = 50;
const IDLE_NUDGE_MS = 100;

/** @type {Record<string, {spent: number, due: number}>} */
const budgets = Object.create(null);

/**
 * Each callback may hold the page up for a second in all, which ends carousels, polling and animations.
 * Timers that run side by side are charged once.
 * @type {(callback: Function, delay: number) => boolean}
 */
function withinBudget(callback, delay) {
    const { max, now, sourceOf } = builtIn;
    const source = apply(sourceOf, callback, []);
    const budget = (budgets[delay + source] ??= { spent: 0, due: 0 });
    const start = now();
    budget.spent += budget.due <= start ? delay : max(start + delay - budget.due, 0);
    budget.due = start + delay;
    return budget.spent <= max(source === RESOLVER ? SLEEP_BUDGET_MS : BUDGET_MS, delay) + SLACK_MS;
}

/**
 * On busy cores, a new tab may not start an idle period until it draws another frame, which a still page never does.
 * @type {(key: string) => void}
 */
function drawUntilIdle(key) {
    builtIn.setTimeout(() => {
        if (pendingWork[key]) builtIn.requestAnimationFrame(() => drawUntilIdle(key));
    }, IDLE_NUDGE_MS);
}

/**
 * An interval counts for as many ticks as fit into the budget.
 * @type {(schedule: string, cancel: string, family: string) => void}
 */
function countScheduled(schedule, cancel, family) {
    wrap(window, schedule, (original, self, args) => {
        if (counts.isStopped) return 0;
        const callback = args[0];
        const delay = family === 'timer' ? builtIn.max(builtIn.Number(args[1]) || 0, SHORTEST_TIMER_MS) : FRAME_MS;
        const isShort = delay <= SHORT_TIMER_MS;
        if (typeof callback !== 'function' || delay > LONG_TIMER_MS) return apply(original, self, args);
        const isCounted = withinBudget(callback, delay);
        if (!isCounted && !isShort) return apply(original, self, args);
        let ticksLeft = BUDGET_MS / delay;
        args[0] = (/** @type {any[]} */ ...values) => {
            if (schedule !== 'setInterval' || !isShort) endWork(family + id);
            else if (--ticksLeft < 1) abandonWork(family + id);
            return apply(callback, window, values);
        };
        const id = apply(original, self, args);
        beginWork(family + id, !isCounted ? 'abandoned' : isShort ? 'short' : 'long');
        if (family === 'idle' && isCounted) drawUntilIdle(family + id);
        return id;
    });
    wrap(window, cancel, (original, self, args) => {
        endWork(family + args[0]);
        return apply(original, self, args);
    });
}

export function countTimers() {
    countScheduled('setTimeout', 'clearTimeout', 'timer');
    countScheduled('setInterval', 'clearInterval', 'timer');
    countScheduled('requestAnimationFrame', 'cancelAnimationFrame', 'frame');
    countScheduled('requestIdleCallback', 'cancelIdleCallback', 'idle');
}
