// Text as it is sent to the C side.

/** @type {(text: string | null | undefined, limit?: number) => string} */
export const tidy = (text, limit = 500) =>
    (text ?? '')
        .trimStart()
        .slice(0, limit * 4)
        .replace(/\s+/g, ' ')
        .trim()
        .slice(0, limit);

/** @type {(text: string, seed?: number) => number} */
export function hashOf(text, seed = 0) {
    for (const letter of text) seed = (Math.imul(seed, 31) + letter.charCodeAt(0)) | 0;
    return seed;
}
