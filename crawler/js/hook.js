// Runs in the page's own world before its scripts, and keeps count of work that the page has scheduled.
// The collector lives in an isolated world, so the two talk through DOM events.
(() => {
    if (window !== top || location.protocol === 'about:') return;

    // The tab is reused, and these outlive a page. A reload or a redirect must keep them.
    const cameFromThisSite = document.referrer || Reflect.get(window, 'navigation')?.activation?.from;
    if (!cameFromThisSite) {
        window.name = '';
        try {
            sessionStorage.clear();
        } catch {
            // A sandboxed document has no storage.
        }
    }

    const SHORT_TIMER_MS = 1000;
    const LONG_TIMER_MS = 5000;
    const BUDGET_MS = 1000;
    // Every `await sleep()` passes a promise's resolver, and those all look alike.
    const RESOLVER = 'function () { [native code] }';
    const SLEEP_BUDGET_MS = 2000;
    const MIN_CHARGE_MS = 50;
    const MAX_WATCHED = 2000;

    // The page may replace any built-in later.
    const { apply, construct } = Reflect;
    const { max } = Math;
    const { CustomEvent, Event, Number, clearTimeout, setTimeout } = window;
    const { addEventListener, dispatchEvent } = EventTarget.prototype;
    const { preventDefault, stopImmediatePropagation } = Event.prototype;
    const sourceOf = Function.prototype.toString;
    const now = performance.now.bind(performance);

    /** @type {Record<string, 'short' | 'long'>} */
    const pending = Object.create(null);
    /** @type {Record<string, {spent: number, due: number}>} */
    const budgets = Object.create(null);
    /** @type {Record<'observed' | 'scrolled', EventTarget[]>} */
    const watched = { observed: [], scrolled: [] };
    const counts = { short: 0, long: 0, activity: 0, observers: 0, tickets: 0, unstoppable: 0 };

    let isAwaited = false;
    let isRetired = false;

    /** @typedef {(original: Function, self: any, args: any[]) => any} Trap */

    /** @type {(owner: any, name: string, trap: Trap) => void} */
    const wrap = (owner, name, trap) => {
        if (owner?.[name]) owner[name] = new Proxy(owner[name], { apply: trap });
    };

    /** @type {(key: string, kind: 'short' | 'long') => void} */
    const begin = (key, kind) => {
        pending[key] = kind;
        counts[kind]++;
    };

    /** @type {(key: string) => void} */
    const end = (key) => {
        if (!pending[key]) return;
        counts[pending[key]]--;
        counts.activity++;
        delete pending[key];
        if (counts.short === 0 && isAwaited) apply(dispatchEvent, window, [new Event('sitecheck-idle')]);
    };

    /**
     * Each callback may hold the page up for a second in all, which ends carousels, polling and animations.
     * Timers that run side by side are charged once.
     * @type {(callback: Function, delay: number) => boolean}
     */
    const withinBudget = (callback, delay) => {
        const source = apply(sourceOf, callback, []);
        const budget = (budgets[delay + source] ??= { spent: 0, due: 0 });
        const start = now();
        if (budget.due <= start) budget.spent += max(delay, MIN_CHARGE_MS);
        else budget.spent += max(start + delay - budget.due, 0);
        budget.due = start + delay;
        return budget.spent <= max(source === RESOLVER ? SLEEP_BUDGET_MS : BUDGET_MS, delay) + MIN_CHARGE_MS;
    };

    /**
     * An interval counts for as many ticks as fit into the budget.
     * @type {(schedule: string, cancel: string, family: string) => void}
     */
    const countScheduled = (schedule, cancel, family) => {
        wrap(window, schedule, (original, self, args) => {
            if (isRetired) return 0;
            const callback = args[0];
            const delay = family === 'timer' ? max(Number(args[1]) || 0, 0) : 0;
            if (typeof callback !== 'function' || delay > LONG_TIMER_MS || !withinBudget(callback, delay))
                return apply(original, self, args);
            const lastTick = schedule === 'setInterval' ? now() + BUDGET_MS - delay : 0;
            args[0] = (/** @type {any[]} */ ...values) => {
                if (now() >= lastTick) end(family + id);
                return apply(callback, window, values);
            };
            const id = apply(original, self, args);
            begin(family + id, delay <= SHORT_TIMER_MS ? 'short' : 'long');
            return id;
        });
        wrap(window, cancel, (original, self, args) => {
            end(family + args[0]);
            return apply(original, self, args);
        });
    };
    countScheduled('setTimeout', 'clearTimeout', 'timer');
    countScheduled('setInterval', 'clearInterval', 'timer');
    countScheduled('requestAnimationFrame', 'cancelAnimationFrame', 'frame');
    countScheduled('requestIdleCallback', 'cancelIdleCallback', 'idle');

    /** @type {() => () => void} */
    const ticket = () => {
        const key = `ticket${counts.tickets++}`;
        begin(key, 'short');
        return () => end(key);
    };

    /** @type {Trap} */
    const untilSettled = (original, self, args) => apply(original, self, args).finally(ticket());
    for (const name of ['json', 'text', 'blob', 'arrayBuffer']) wrap(Response.prototype, name, untilSettled);
    for (const name of ['instantiate', 'instantiateStreaming']) wrap(WebAssembly, name, untilSettled);

    /** @type {(...events: string[]) => Trap} */
    const untilEvent =
        (...events) =>
        (original, self, args) => {
            const request = apply(original, self, args);
            const done = ticket();
            for (const name of events) apply(addEventListener, request, [name, done]);
            return request;
        };
    wrap(IDBFactory.prototype, 'open', untilEvent('success', 'error', 'blocked'));
    wrap(IDBDatabase.prototype, 'transaction', untilEvent('complete', 'abort'));

    /**
     * Nothing says whether a worker will answer at all.
     * @type {(worker: Worker) => Worker}
     */
    const untilAnswer = (worker) => {
        counts.unstoppable++;
        const done = ticket();
        for (const name of ['message', 'error']) apply(addEventListener, worker, [name, done, { once: true }]);
        apply(setTimeout, window, [done, BUDGET_MS]);
        return worker;
    };
    wrap(Worker.prototype, 'postMessage', (original, self, args) => apply(original, untilAnswer(self), args));
    window.Worker = new Proxy(Worker, { construct: (original, args, kind) => untilAnswer(construct(original, args, kind)) });

    // React renders in slices that it chains by messages, without touching the DOM in between.
    wrap(MessagePort.prototype, 'postMessage', (original, self, args) => {
        counts.activity++;
        return apply(original, self, args);
    });

    // A page that logs in a loop cannot be told to stop, and its messages would hold up every other tab's.
    const MAX_MESSAGES = 2000;
    let messages = 0;
    for (const name of ['debug', 'error', 'info', 'log', 'warn'])
        wrap(console, name, (original, self, args) => (++messages <= MAX_MESSAGES ? apply(original, self, args) : undefined));

    // Routers prefetch the code of every linked page, which with no cache can be most of a page's requests.
    /** @type {(rel: unknown) => unknown} */
    const withoutPrefetch = (rel) => (rel === 'prefetch' ? 'sitecheck-no-prefetch' : rel);
    wrap(HTMLLinkElement.prototype, 'setAttribute', (original, self, args) =>
        apply(original, self, args[0] === 'rel' ? ['rel', withoutPrefetch(args[1])] : args),
    );
    const rel = Object.getOwnPropertyDescriptor(HTMLLinkElement.prototype, 'rel') ?? {};
    wrap(rel, 'set', (original, self, args) => apply(original, self, [withoutPrefetch(args[0])]));
    Object.defineProperty(HTMLLinkElement.prototype, 'rel', rel);

    /** @type {(list: EventTarget[], target: EventTarget) => void} */
    const watch = (list, target) => {
        if (list.length < MAX_WATCHED) list[list.length] = target;
    };
    wrap(IntersectionObserver.prototype, 'observe', (original, self, args) => {
        counts.observers++;
        watch(watched.observed, args[0]);
        return apply(original, self, args);
    });
    wrap(ResizeObserver.prototype, 'observe', (original, self, args) => {
        counts.observers++;
        return apply(original, self, args);
    });
    wrap(EventTarget.prototype, 'addEventListener', (original, self, args) => {
        if (args[0] === 'unload' || args[0] === 'beforeunload') counts.unstoppable++;
        if (args[0] === 'scroll' || args[0] === 'scrollend') watch(watched.scrolled, self ?? window);
        return apply(original, self, args);
    });

    addEventListener.call(window, 'sitecheck-ask', () => {
        isAwaited = counts.short > 0;
        const detail = `${counts.short} ${counts.long} ${counts.activity} ${counts.observers}`;
        apply(dispatchEvent, window, [new CustomEvent('sitecheck-counts', { detail })]);
    });

    // A page that has been described and has nothing left to run can stay while its tab is cleaned.
    const MAX_TIMERS = 2000;
    addEventListener.call(window, 'sitecheck-retire', (event) => {
        const lastTimer = apply(setTimeout, window, [() => {}]);
        if (counts.short + counts.unstoppable > 0 || window.onunload || window.onbeforeunload || lastTimer > MAX_TIMERS) return;
        for (let id = 1; id <= lastTimer; id++) apply(clearTimeout, window, [id]);
        isRetired = true;
        apply(preventDefault, event, []);
    });
    // Being first, these keep the page's own handlers from running as it is left.
    for (const name of ['pageswap', 'pagehide', 'visibilitychange'])
        addEventListener.call(window, name, (event) => isRetired && apply(stopImmediatePropagation, event, []), true);

    /** @type {(list: EventTarget[], name: string) => void} */
    const pointOut = (list, name) => {
        for (let i = 0; i < list.length; i++) apply(dispatchEvent, list[i], [new Event(name, { composed: true })]);
    };
    addEventListener.call(window, 'sitecheck-ask-observed', () => pointOut(watched.observed, 'sitecheck-observed'));
    addEventListener.call(window, 'sitecheck-ask-scrolled', () => {
        const hasHandler = window.onscroll || document.onscroll;
        pointOut(hasHandler ? [window, ...watched.scrolled] : watched.scrolled, 'sitecheck-scrolled');
    });
})();
