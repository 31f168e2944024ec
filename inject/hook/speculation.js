// The browser fetches what speculation rules name behind the back of the traffic policy, so they are switched off.
import { apply } from './built_ins.js';

export function stopSpeculation() {
    const { querySelectorAll } = Document.prototype;
    const stop = () => {
        const scripts = apply(querySelectorAll, document, ['script[type=speculationrules i]']);
        for (let i = 0; i < scripts.length; i++) {
            scripts[i].type = 'sitecheck-no-speculation';
            // Rules that have been read already are dropped when their element is taken out.
            scripts[i].parentNode.insertBefore(scripts[i], scripts[i].nextSibling);
        }
    };
    new MutationObserver(stop).observe(document, { childList: true, subtree: true });
}
