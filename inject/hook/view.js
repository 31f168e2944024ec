// Notes when the page drew each part of itself, and whether it routes on its address.
import { apply, builtIn, dispatch, listen, onListener } from './built_ins.js';

// A page that draws more than this shows more than a message.
const MAX_DRAWINGS = 1000;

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
    // Not before the parser has finished, whose work is no answer to anything.
    const observe = () => observer.observe(document, { childList: true, characterData: true, subtree: true });
    listen(document, 'readystatechange', observe, { once: true });

    /** @type {(detail: number | string) => boolean} */
    const answer = (detail) => dispatch(window, new builtIn.CustomEvent('sitecheck-view', { detail }));
    /** @type {(event: Event) => void} */
    const answerWhenDrawn = ({ target }) => {
        let at = 0;
        for (let i = 0; i < drawings.length; i++)
            if (apply(builtIn.contains, drawings[i].node, [target])) at = drawings[i].at;
        answer(at);
    };
    listen(window, 'sitecheck-ask-drawn', answerWhenDrawn, { capture: true });
    onListener(['popstate'], () => (hearsHistory = true));
    onListener(['hashchange', 'navigate', 'currententrychange'], () => (routes = true));
    // Routers that go by popstate put a state into the first entry of the history; scrolling libraries do not.
    const routing = () => {
        if (routes || window.onhashchange) return 'likely';
        if (!hearsHistory && !window.onpopstate) return 'none';
        return history.state === null ? 'doubtful' : 'likely';
    };
    listen(window, 'sitecheck-ask-routes', () => answer(routing()));
}
