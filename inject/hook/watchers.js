// Notes what the page observes, what it listens for, and when it draws. The isolated world cannot see that.
import { answer, answerWithTargets } from './answers.js';
import { apply, builtIn, listen, onCall, onListener, wrap } from './built_ins.js';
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
    onCall(ResizeObserver.prototype, 'observe', () => counts.observers++);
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

const MAX_MEDIA_QUERIES = 200;

/** A script may choose a layout or a theme by these. */
export function noteMediaQueries() {
    /** @type {Record<string, true>} */
    const asked = Object.create(null);
    let count = 0;
    wrap(window, 'matchMedia', (original, self, args) => {
        const list = apply(original, self, args);
        if (!asked[list.media] && count++ < MAX_MEDIA_QUERIES) asked[list.media] = true;
        return list;
    });
    answer('media', () => builtIn.keys(asked));
}

/** @type {(element: any) => boolean} React listens at its root, and keeps the handlers with each element's props. */
function hasHoverHandler(element) {
    const names = builtIn.keys(element);
    for (let i = 0; i < names.length; i++) {
        const props = apply(builtIn.startsWith, names[i], ['__reactProps']) && element[names[i]];
        if (props?.onMouseEnter || props?.onMouseOver || props?.onPointerEnter) return true;
    }
    const has = (/** @type {string} */ name) => apply(builtIn.hasAttribute, element, [name]) || element[name];
    return Boolean(has('onmouseenter') || has('onmouseover'));
}

export function noteHoverListeners() {
    /** @type {EventTarget[]} */
    const hovered = [];
    onListener(['mouseenter', 'mouseover', 'pointerenter', 'pointerover'], (target) => watch(hovered, target));
    answerWithTargets('hovered', hovered, (send) => {
        const elements = builtIn.queryDocument('a, button, li, div, span');
        for (let i = 0; i < elements.length; i++) if (hasHoverHandler(elements[i])) send(elements[i]);
    });
}

// The times only matter on a page that shows no more than a message.
const MAX_DRAWINGS = 1000;

/** Notes when the page drew each part of itself, and whether it routes on its address. */
export function noteView() {
    /** @type {{node: Node, at: number}[]} */
    const drawings = [];
    let routes = false;
    let hearsHistory = false;
    const observer = new MutationObserver((records) => {
        const at = builtIn.now();
        for (let i = 0; i < records.length && drawings.length < MAX_DRAWINGS; i++) {
            const { type, target, addedNodes } = records[i];
            if (type !== 'childList') drawings[drawings.length] = { node: target, at };
            for (let n = 0; n < addedNodes.length && drawings.length < MAX_DRAWINGS; n++)
                drawings[drawings.length] = { node: addedNodes[n], at };
        }
        if (drawings.length === MAX_DRAWINGS) observer.disconnect();
    });
    // What the parser adds was not drawn in answer to a request, so this starts after it.
    const observe = () => observer.observe(document, { childList: true, characterData: true, subtree: true });
    listen(document, 'readystatechange', observe, { once: true });

    answer('drawn', ({ target }) => {
        let at = 0;
        for (let i = 0; i < drawings.length; i++)
            if (apply(builtIn.contains, drawings[i].node, [target])) at = drawings[i].at;
        return at;
    });
    onListener(['popstate'], () => (hearsHistory = true));
    onListener(['hashchange', 'navigate', 'currententrychange'], () => (routes = true));
    // Routers that go by popstate put a state into the first entry of the history; scrolling libraries do not.
    answer('routing', () => {
        if (routes || window.onhashchange) return 'likely';
        if (!hearsHistory && !window.onpopstate) return 'none';
        return history.state === null ? 'doubtful' : 'likely';
    });
}
