// What the modules of one action share.

/** @type {{element: Element | null}} The element that the last move was aimed at. */
export const aimed = { element: null };

/** The part of the address that says which page this is. */
export const routeOf = () => location.pathname + (/^#[/!]/.test(location.hash) ? location.hash.split('?')[0] : '');

/** The page as the first action found it. */
export const arrival = {
    /** @type {string | null} */
    route: null,
    historyKey: '',
    /** @type {Set<Element>} */
    controls: new Set(),
    /** @type {import('./changes.js').Snapshot} */
    shown: new Map(),
    /** Whether any action has been made since. */
    hasActed: false,
};
