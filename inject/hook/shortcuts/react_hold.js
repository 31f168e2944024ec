// React holds a finished render back until a Suspense fallback has shown for 300 ms, so that it does not flicker.
// Nobody watches here, so that one timer is let go at once: the page then does what it does on a slower network.
import { apply, builtIn, onListener, wrap } from '../built_ins.js';

const MAX_REACT_ROOTS = 100;

/** @type {{timeoutHandle?: number}[]} */
const reactRoots = [];

/**
 * If React ever keeps these private fields elsewhere, nothing is found, and its timer is waited for like any other.
 * @type {(container: any) => void}
 */
function noteReactRoot(container) {
    const keys = builtIn.keys(container);
    for (let i = 0; i < keys.length && reactRoots.length < MAX_REACT_ROOTS; i++) {
        const root = apply(builtIn.startsWith, keys[i], ['__reactContainer$']) && container[keys[i]]?.stateNode;
        if (root && root !== reactRoots[reactRoots.length - 1]) reactRoots[reactRoots.length] = root;
    }
}

/** @type {(timer: number) => boolean} */
function holdsRender(timer) {
    for (let i = 0; i < reactRoots.length; i++) if (reactRoots[i].timeoutHandle === timer) return true;
    return false;
}

/** @type {(timer: number, commit: () => void) => void} */
function releaseIfHeld(timer, commit) {
    if (!holdsRender(timer)) return;
    builtIn.clearTimeout(timer);
    // By then, a newer update may have made React drop the render.
    builtIn.setTimeout(() => holdsRender(timer) && commit());
}

export function releaseReactRenders() {
    // React listens for every event on its container, and few other scripts listen for this one.
    onListener(['auxclick'], noteReactRoot);
    wrap(window, 'setTimeout', (original, self, args) => {
        const timer = apply(original, self, args);
        // React stores the timer's id only once this call has returned.
        if (reactRoots.length > 0) builtIn.queueMicrotask(() => releaseIfHeld(timer, args[0]));
        return timer;
    });
}
