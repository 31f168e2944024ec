// Runs in the page's own world, and tells recorded.js which elements have the properties that a step asserts.

/** @type {(wanted: unknown, actual: any) => boolean} */
const holds = (wanted, actual) =>
    wanted === actual ||
    (wanted instanceof Object &&
        actual instanceof Object &&
        Object.entries(wanted).every(([name, value]) => holds(value, actual[name])));

/** @param {object} properties */
export default function answerUntilAsserted(properties) {
    /** @param {Event} event */
    const answer = (event) => holds(properties, event.composedPath()[0]) && event.preventDefault();
    addEventListener('sitecheck-properties', answer, true);
    addEventListener('sitecheck-asserted', () => removeEventListener('sitecheck-properties', answer, true), {
        once: true,
    });
}
