// Regressions that come from slips in templates and scripts.

/** @type {import('../release.js').Change[]} */
export const TEMPLATE_REGRESSIONS = [
    {
        name: 'footer-dropped',
        what: 'The layout no longer includes the footer',
        apply: (r) => r.edit('layout.html', /<footer.*<\/footer>/gs, ''),
    },
    {
        name: 'search-dropped',
        what: 'The search box is behind a flag that is off',
        apply: (r) => r.edit('layout.html', /<form class="d-flex".*<\/form>/g, ''),
    },
    {
        name: 'form-dropped',
        what: "The contact form's partial renders nothing",
        apply: (r) => r.edit('pages/contact.html', /<form.*<\/form>/gs, ''),
    },
    {
        name: 'viewport-dropped',
        what: 'A new head partial has no viewport tag',
        apply: (r) => r.edit('layout.html', /<meta name="viewport".*/g, ''),
    },
    {
        name: 'unclosed-div',
        what: 'A closed accordion panel is not closed in the markup, and swallows what follows',
        apply: (r) => r.edit('pages/contact.html', 'first.</div></div></div>\n      </div>', 'first.</div>'),
    },
    {
        name: 'table-wrapper',
        what: 'The wide table loses its scrolling box',
        apply: (r) => r.edit('pages/club.html', 'class="table-responsive"', ''),
    },
    {
        name: 'utility-slip',
        what: '"d-none d-md-block" is typed for the price, hiding it on phones',
        apply: (r) => r.edit('card.html', 'class="price"', 'class="price d-none d-md-block"'),
    },
    {
        name: 'reveal-renamed',
        what: 'The script sets another class than the one that reveals a section',
        apply: (r) => r.edit('site.js', "'seen'", "'is-seen'"),
    },
    {
        name: 'backdrop-left',
        what: 'A dialog is removed, and its backdrop stays',
        apply: (r) => r.append('<div class="modal-backdrop fade"></div>'),
    },
    {
        name: 'field-renamed',
        what: 'Cards compute a price from a field that is gone',
        apply: (r) => r.edit('card.html', '£{{price}}', '£NaN'),
    },
    {
        name: 'image-path',
        what: 'Photos are looked for in another folder',
        apply: (r) => r.edit('card.html', '/img/', '/images/'),
    },
    {
        name: 'script-throws',
        what: 'The script reads an element that was removed',
        apply: (r) =>
            r.edit('site.js', 'const revealer', "document.querySelector('.promo').hidden = false;\nconst revealer"),
    },
    {
        name: 'buttons-dropped',
        what: 'A stock test is wrong, and no card has its buy button',
        apply: (r) => r.edit('card.html', /<button.*<\/button>/g, ''),
    },
];
