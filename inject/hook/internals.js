// Tells axe-core, which runs in the isolated world, of the ElementInternals of the page's web components.
import { answer } from './answers.js';
import { apply, wrap } from './built_ins.js';

/** @param {() => object[]} gather axe-core's gather-internals.js. */
export default function noteInternals(gather) {
    let isAnswering = false;
    const describe = () => {
        try {
            // As JSON, which leaves out the undefined that axe fails on: that of a field without labels.
            return JSON.stringify(gather());
        } catch {
            // The page has replaced a built-in. axe goes without, and the exception is not to count as the page's.
        }
    };
    wrap(HTMLElement.prototype, 'attachInternals', (original, element, args) => {
        const internals = apply(original, element, args);
        // Most components keep theirs in a private field. This map is where axe looks first.
        if (!('_elementInternals' in window))
            Object.defineProperty(window, '_elementInternals', {
                value: new WeakMap(),
                writable: true,
                configurable: true,
            });
        Reflect.get(window, '_elementInternals')?.set?.(element, internals);
        if (!isAnswering) answer('internals', describe);
        isAnswering = true;
        return internals;
    });
}
