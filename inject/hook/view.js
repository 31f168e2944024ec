// Notes when the page drew each part of itself, and whether it routes on its address.
import { answer } from './answers.js';
import { apply, builtIn, listen, onListener } from './built_ins.js';

// The times only matter on a page that shows no more than a message.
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
