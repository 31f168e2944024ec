// Notes what the page observes and where it listens to scrolling, so that only a page that could notice is scrolled.
import { apply, builtIn, dispatch, listen, onListener, wrap } from './built_ins.js';
import { counts } from './work.js';

// One for each element of the largest page that is judged.
const MAX_WATCHED = 200000;

/** @type {Record<'observed' | 'scrolled', EventTarget[]>} */
const watched = { observed: [], scrolled: [] };

/** @type {(list: EventTarget[], target: EventTarget) => void} */
function watch(list, target) {
    if (list.length < MAX_WATCHED) list[list.length] = target;
}

/** @type {(list: EventTarget[], name: string) => void} */
export function pointOut(list, name) {
    for (let i = 0; i < list.length; i++) dispatch(list[i], new builtIn.Event(name, { composed: true }));
}

export function noteWatchers() {
    wrap(IntersectionObserver.prototype, 'observe', (original, self, args) => {
        const result = apply(original, self, args);
        counts.observers++;
        watch(watched.observed, args[0]);
        return result;
    });
    wrap(ResizeObserver.prototype, 'observe', (original, self, args) => {
        counts.observers++;
        return apply(original, self, args);
    });
    onListener(['scroll', 'scrollend'], (target) => watch(watched.scrolled, target));
    listen(window, 'sitecheck-ask-observed', () => pointOut(watched.observed, 'sitecheck-observed'));
    listen(window, 'sitecheck-ask-scrolled', () => {
        if (window.onscroll || document.onscroll) pointOut([window], 'sitecheck-scrolled');
        pointOut(watched.scrolled, 'sitecheck-scrolled');
    });
}
