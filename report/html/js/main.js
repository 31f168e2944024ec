// Starts the report's script, and gives paper what the screen keeps folded.

/** More would hang the print dialog. Lists that are still cut say so. */
const MAX_PRINTED_ENTRIES = 5000;

window.addEventListener('beforeprint', () => {
    expandLists(MAX_PRINTED_ENTRIES);
    const folded = findAll('details:not([open])');
    for (const details of folded) details.toggleAttribute('open');
    window.addEventListener('afterprint', () => folded.forEach((details) => details.removeAttribute('open')), {
        once: true,
    });
});

startAccepting();
startFilters();
