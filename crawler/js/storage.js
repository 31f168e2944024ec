// Gives a fresh page the localStorage of --storage-state.
/* exported seedStorage */

/** @param {Record<string, Record<string, string>>} itemsByOrigin */
function seedStorage(itemsByOrigin) {
    const items = itemsByOrigin[location.origin];
    // After a reload or a redirect, the page keeps what it has stored since.
    if (!items || localStorage.length > 0) return;
    for (const [name, value] of Object.entries(items)) localStorage.setItem(name, value);
}
