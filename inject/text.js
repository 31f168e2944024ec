// Helpers for text that is no element's: hashes, addresses and JSON.

/** @type {(text: string, seed?: number) => number} */
export function hashOf(text, seed = 0) {
    for (let at = 0; at < text.length; at++) seed = (Math.imul(seed, 31) + text.charCodeAt(at)) | 0;
    return seed;
}

/** @type {(url: string, page?: Document) => boolean} Whether it differs from the page's address in its fragment at most. */
export const isThisPage = (url, page = document) => url.split('#')[0] === page.URL.split('#')[0];

/** An answer for the C side. The protocol refuses a value that holds a lone surrogate, as a page's text may, but not JSON. */
export class JsonText {
    /** @param {unknown} value */
    constructor(value) {
        this.text = JSON.stringify(value ?? null);
    }
}
