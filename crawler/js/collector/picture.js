// Prepares a page for its screenshot.
/* exported outlineElements */

/**
 * Marks the faulty elements for a screenshot, and brings the first into view.
 * @param {string[]} selectors
 */
function outlineElements(selectors) {
    const elements = selectors.map(findBySelector);
    const shown = elements.filter((element) => element instanceof HTMLElement).filter(isShown);
    for (const { style } of shown) {
        style.setProperty('outline', '4px solid #e5202a', 'important');
        style.setProperty('outline-offset', '2px', 'important');
    }
    scrollTo({ top: 0, behavior: 'instant' });
    if (shown.length > 0 && isOutOfView(shown[0])) shown[0].scrollIntoView({ block: 'center', behavior: 'instant' });
}
