// Loads lazy images and frames where they are, which saves scrolling to them.
/* exported hurryLazyElements */

/** Makes lazy images and frames load now, and returns whether there were any. */
function hurryLazyElements() {
    const lazy = lazyElements();
    for (const element of lazy) element.setAttribute('loading', 'eager');
    return lazy.length > 0;
}
