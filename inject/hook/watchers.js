// Notes what the page observes, and where it listens for scrolling and clicks. The isolated world cannot see that.
import { answerWithTargets } from './answers.js';
import { apply, builtIn, onListener, wrap } from './built_ins.js';
import { counts } from './work.js';

// One for each element of the largest page that is judged.
const MAX_WATCHED = 200000;

/** @type {(list: EventTarget[], target: EventTarget) => void} */
function watch(list, target) {
    if (list.length < MAX_WATCHED) list[list.length] = target;
}

/** Only a page that could notice it is scrolled. */
export function noteScrollWatchers() {
    /** @type {EventTarget[][]} */
    const [observed, scrolled] = [[], []];
    wrap(IntersectionObserver.prototype, 'observe', (original, self, args) => {
        const result = apply(original, self, args);
        counts.observers++;
        watch(observed, args[0]);
        return result;
    });
    wrap(ResizeObserver.prototype, 'observe', (original, self, args) => {
        counts.observers++;
        return apply(original, self, args);
    });
    onListener(['scroll', 'scrollend'], (target) => watch(scrolled, target));
    answerWithTargets('observed', observed);
    answerWithTargets('scrolled', scrolled, (send) => (window.onscroll || document.onscroll) && send(window));
}

/** @type {(elements: NodeListOf<HTMLElement>, send: (target: EventTarget) => void) => void} */
function findClickHandlers(elements, send) {
    for (let i = 0; i < elements.length; i++) {
        const element = elements[i];
        // Reading the property would compile an attribute's code, and report its errors before any press.
        if (apply(builtIn.hasAttribute, element, ['onclick']) || element.onclick) send(element);
        if (element.shadowRoot) findClickHandlers(element.shadowRoot.querySelectorAll('*'), send);
    }
}

export function noteClickListeners() {
    /** @type {EventTarget[]} */
    const clicked = [];
    onListener(['click', 'mousedown', 'pointerdown'], (target) => watch(clicked, target));
    answerWithTargets('clicked', clicked, (send) => {
        if (window.onclick || document.onclick) send(window);
        findClickHandlers(builtIn.queryDocument('*'), send);
    });
}
