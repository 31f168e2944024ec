// Regressions that come from editing the stylesheet.

/** @type {import('../release.js').Change[]} */
export const STYLE_REGRESSIONS = [
    {
        name: 'class-collision',
        what: 'A new widget hides its own ".add", which the buy buttons are called too',
        apply: (r) => r.css('.add { display: none; } .wishlist:hover .add { display: block; }'),
    },
    {
        name: 'variable-renamed',
        what: '--brand is renamed where it is defined, so white labels lose their ground',
        apply: (r) => r.edit('site.css', '--brand: #1f6b4a', '--color-brand: #1f6b4a'),
    },
    {
        name: 'unclosed-brace',
        what: 'A merge drops a brace, and the rules after it with it',
        apply: (r) => r.edit('site.css', 'opacity: 1; transform: none; }', 'opacity: 1; transform: none;'),
    },
    {
        name: 'fixed-header',
        what: 'The header becomes fixed, with no room left for it',
        apply: (r) => r.edit('layout.html', 'sticky-top', 'fixed-top').css('.site-header { padding-block: 24px; }'),
    },
    {
        name: 'hero-overlay',
        what: 'A tint over the hero takes the clicks of its button',
        apply: (r) =>
            r.css(
                '.hero { position: relative; } .hero::after { content: ""; position: absolute; inset: 0; background: #12382a33; }',
            ),
    },
    {
        name: 'toast-layer',
        what: 'The toast container is stretched over the window, and takes pointer events',
        apply: (r) => r.css('.toast-container { top: 0; left: 0; width: auto; pointer-events: auto; }'),
    },
    {
        name: 'footer-links',
        what: "A stronger link colour is also the footer's background",
        apply: (r) => r.css('body ul.list-unstyled a { color: var(--brand-dark); }'),
    },
    {
        name: 'heading-colour',
        what: 'Headings get a colour that the dark plan has behind it',
        apply: (r) => r.css('.plan h2 { color: oklch(39% 0.08 160); }'),
    },
    {
        name: 'hero-background',
        what: "A typo voids the hero's background, under white text",
        apply: (r) => r.edit('site.css', 'center / cover', 'centre / cover'),
    },
    {
        name: 'card-height',
        what: 'Cards get one height, which cuts off their prices and buttons',
        apply: (r) => r.css('.product { max-height: 300px; overflow: hidden; }'),
    },
    {
        name: 'line-height',
        what: 'A line height in pixels makes wrapped headings overprint',
        apply: (r) => r.css('h1, .display-4, .lead { line-height: 8px; }'),
    },
    {
        name: 'absolute-price',
        what: 'The price is positioned like a badge, and lands on the text',
        apply: (r) =>
            r.css(
                '.card-body { position: relative; } .card-body .price { position: absolute; top: 48px; left: 16px; }',
            ),
    },
    {
        name: 'object-fit',
        what: 'A clean-up drops object-fit from photos that are made wider',
        apply: (r) => r.edit('site.css', 'height: 200px; object-fit: cover;', 'height: 120px;'),
    },
    {
        name: 'height-auto',
        what: 'Article images lose "height: auto"',
        apply: (r) => r.edit('site.css', 'max-width: 100%; height: auto;', 'max-width: 100%;'),
    },
    {
        name: 'full-bleed',
        what: 'The hero is made full-bleed with a margin that is too large',
        apply: (r) => r.css('.hero { width: 100vw; margin-left: 48px; }'),
    },
    {
        name: 'no-wrap',
        what: 'The plans no longer wrap on a phone',
        apply: (r) =>
            r.edit('site.css', 'flex-wrap: wrap; ', '').edit('site.css', 'flex: 1 1 240px', 'flex: 1 0 240px'),
    },
    {
        name: 'breakpoint',
        what: 'A breakpoint is turned round, and the phone loses its menu button',
        apply: (r) => r.css('@media (max-width: 991px) { .navbar-toggler { display: none; } }'),
    },
    {
        name: 'print-rule',
        what: 'A rule for printing escapes its media query',
        apply: (r) => r.css('@media print { body { color: #000; } } .site-footer, .filters { display: none; }'),
    },
    {
        name: 'behind-background',
        what: 'A negative z-index puts the buy box behind the page',
        apply: (r) => r.css('main { background: #fff; } .buy-box { position: relative; z-index: -1; }'),
    },
    {
        name: 'collapsed-gallery',
        what: 'A floated photo in a clipped box leaves it no height',
        apply: (r) =>
            r.css(
                '.gallery { position: relative; overflow: hidden; align-self: start; } .gallery img { position: absolute; }',
            ),
    },
    {
        name: 'drawer-everywhere',
        what: 'The filters become a drawer, but its button is not shipped',
        apply: (r) => r.css('.filters { position: fixed; left: 0; width: 200px; transform: translateX(-100%); }'),
    },
    {
        name: 'scroll-lock',
        what: 'A scroll lock for dialogs applies always',
        apply: (r) => r.css('html, body { height: 100%; overflow: hidden; }'),
    },
    {
        name: 'pointer-events',
        what: 'A rule for forms that are being sent applies always',
        apply: (r) => r.css('.enquiry .btn { pointer-events: none; }'),
    },
    {
        name: 'grid-columns',
        what: "The shop's columns are swapped, so the products get the narrow one",
        apply: (r) => r.edit('site.css', '180px minmax(0, 1fr)', 'minmax(0, 1fr) 180px'),
    },
];
