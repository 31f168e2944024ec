// With the pass press: notes what listens for clicks, which the isolated world cannot see.
import { apply, builtIn, listen, onListener } from './built_ins.js';
import { pointOut } from './watchers.js';

// One for each element of the largest page that is judged.
const MAX_CLICK_LISTENERS = 200000;

/** @type {EventTarget[]} */
const clickListeners = [];

/**
 * Reading the property would compile an attribute's code, and report its errors before any press.
 * @type {(elements: NodeListOf<HTMLElement>) => void}
 */
function pointOutHandlers(elements) {
    for (let i = 0; i < elements.length; i++) {
        const element = elements[i];
        if (apply(builtIn.hasAttribute, element, ['onclick']) || element.onclick)
            pointOut([element], 'sitecheck-clicked');
        if (element.shadowRoot) pointOutHandlers(element.shadowRoot.querySelectorAll('*'));
    }
}

export function noteClickListeners() {
    onListener(['click', 'mousedown', 'pointerdown'], (target) => {
        if (clickListeners.length < MAX_CLICK_LISTENERS) clickListeners[clickListeners.length] = target;
    });
    listen(window, 'sitecheck-ask-clicked', () => {
        if (window.onclick || document.onclick) pointOut([window], 'sitecheck-clicked');
        pointOut(clickListeners, 'sitecheck-clicked');
        pointOutHandlers(builtIn.queryDocument('*'));
    });
}
