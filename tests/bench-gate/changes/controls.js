// Regressions that leave every page looking as it did, until something is pressed.

/** @type {import('../release.js').Change[]} */
export const CONTROL_REGRESSIONS = [
    {
        name: 'selector-renamed',
        what: 'The script looks for ".add-to-basket", while the buttons are still ".add"',
        apply: (r) => r.edit('site.js', "'.add'", "'.add-to-basket'"),
    },
    {
        name: 'counter-renamed',
        what: "The basket's counter gets another id, so adding to it throws",
        apply: (r) => r.edit('layout.html', 'id="count"', 'id="basket-count"'),
    },
    {
        name: 'old-attributes',
        what: "The size guide's button is written for Bootstrap 4",
        apply: (r) =>
            r.edit('pages/product.html', 'data-bs-toggle="modal" data-bs-target', 'data-toggle="modal" data-target'),
    },
    {
        name: 'menu-id',
        what: "The menu gets another id, which the phone's button does not know",
        apply: (r) => r.edit('layout.html', 'id="menu"', 'id="main-menu"'),
    },
    {
        name: 'filter-shadowed',
        what: 'The filter sets a property that does not exist',
        apply: (r) => r.edit('site.js', 'parentElement.hidden', 'parentElement.isHidden'),
    },
    {
        name: 'chunk-missing',
        what: 'The filter is split into a chunk that is not deployed',
        apply: (r) =>
            r.edit(
                'site.js',
                "chip.addEventListener('click', () => {",
                "chip.addEventListener('click', async () => {\n    await import('/filter-7c1e.js');",
            ),
    },
    {
        name: 'close-dead',
        what: 'The basket can be opened, but its close button has lost its attribute',
        apply: (r) => r.edit('layout.html', ' data-bs-dismiss="offcanvas"', ''),
    },
    {
        name: 'left-disabled',
        what: "The contact form's button ships disabled, and nothing enables it",
        apply: (r) => r.edit('pages/contact.html', '>Send message', ' disabled>Send message'),
    },
];
