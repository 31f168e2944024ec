// Ordinary releases, which nothing should block.
import { picture } from '../release.js';
import { purge } from './builds.js';

const CONSENT = `<div class="modal d-block" style="background: #0008" role="dialog" aria-label="Cookies"><div class="modal-dialog"><div class="modal-content p-4">
<p>We count visits with one cookie.</p><button class="btn btn-brand" onclick="this.closest('.modal').remove()">Accept</button></div></div></div>`;
const CHAT = `<a class="btn btn-brand rounded-pill position-fixed bottom-0 end-0 m-3" href="/contact/"><i class="bi bi-chat"></i> Ask us</a>`;
const ADVERT = `<p class="container" id="advert"></p><script>
advert.textContent = ['Boots resoled in a week', 'Maps at half price', 'Gift cards are here'][Math.floor(3 * Math.random())];
advert.style.color = 'hsl(' + 360 * Math.random() + ' 60% 30%)';</script>`;

/** @type {import('../release.js').Change[]} */
export const HARMLESS = [
    { name: 'unchanged', what: 'The same source is built again', apply: () => {} },
    {
        name: 'reworded',
        what: 'The hero and a button are reworded',
        apply: (r) =>
            r
                .edit('pages/index.html', 'Light, repairable gear for weekends', 'Gear that lasts, for long weekends')
                .edit('card.html', 'Add to basket', 'Add to bag'),
    },
    {
        name: 'new-paragraph',
        what: 'An article gains a paragraph at its top',
        apply: (r) =>
            r.edit(
                'pages/journal.html',
                '<p>Every design',
                '<p>Readers often ask what tested means on our labels. Here is the whole of it, from the first prototype to the last.</p><p>Every design',
            ),
    },
    {
        name: 'new-product',
        what: 'A product is added, first in the list',
        apply: (r) =>
            r
                .edit(
                    'products.txt',
                    /^ridge/g,
                    'cairn|sleep|Cairn sleeping mat|64.00|Seven centimetres of quiet air between you and the stones, with a pump in its own bag.\nridge',
                )
                .files.set('img/cairn.png', picture('cairn', 600, 400)),
    },
    {
        name: 'reordered',
        what: 'Products are sorted the other way',
        apply: (r) => r.edit('products.txt', /^(ridge.*\n)(tarn.*\n)(ember.*\n)/g, '$3$2$1'),
    },
    {
        name: 'prices-and-date',
        what: 'Prices and the date in the footer change',
        apply: (r) => r.edit('products.txt', '.00', '.95').edit('layout.html', '3 March', '17 April'),
    },
    {
        name: 'new-page',
        what: 'A page is added, with a link in the menu',
        apply: (r) =>
            r
                .edit(
                    'layout.html',
                    '<li class="nav-item dropdown">',
                    '<li class="nav-item"><a class="nav-link" href="/repairs/">Repairs</a></li><li class="nav-item dropdown">',
                )
                .files.set(
                    'pages/repairs.html',
                    '<div class="container py-4"><h1>Repairs</h1><p>Post it to the shed with a note, and we will write back with a price before we start on it.</p></div>',
                ),
    },
    {
        name: 'brand-colour',
        what: 'The brand turns from green to plum',
        apply: (r) => r.edit('site.css', '#1f6b4a', '#7a2a66').edit('site.css', '#12382a', '#3b1232'),
    },
    {
        name: 'new-font',
        what: 'The text is set in a serif',
        apply: (r) => r.edit('site.css', 'Inter, sans-serif', 'Lora, serif'),
    },
    {
        name: 'roomier',
        what: 'Text and spacing grow a little',
        apply: (r) => r.css('html { font-size: 17px; } .card-body { padding: 24px; } .btn { border-radius: 24px; }'),
    },
    {
        name: 'flat-design',
        what: 'Cards and plans lose their borders for a shadow',
        apply: (r) =>
            r.css(
                '.product, .plan { border: 0; box-shadow: 0 2px 12px #0002; } .callout { border: 0; background: none; font-style: italic; }',
            ),
    },
    {
        name: 'two-columns',
        what: 'Cards go from three columns to two',
        apply: (r) => r.edit('card.html', ' col-lg-4', ''),
    },
    {
        name: 'dark-theme',
        what: 'The shop goes dark',
        apply: (r) =>
            r
                .edit('layout.html', '<html lang="en">', '<html lang="en" data-bs-theme="dark">')
                .edit('site.css', '#f4efe4', '#33383d')
                .css('.price { color: #8fdcb8; }'),
    },
    {
        name: 'hashed-names',
        what: 'The bundler hashes class names and file names',
        apply: (r) => {
            r.edit('site.css', '.plan', '.x7Gk2_plan').edit('pages/club.html', /(?<=class="[^"]*)plan/g, 'x7Gk2_plan');
            r.edit('layout.html', '/site.css', '/site-B4x9Qz1a.css')
                .files.set('site-B4x9Qz1a.css', r.text('site.css'))
                .delete('site.css');
        },
    },
    {
        name: 'purged-rightly',
        what: 'PurgeCSS is given every source file',
        apply: (r) =>
            purge(
                r,
                'vendor/bootstrap.css',
                [...r.files.keys()].filter((path) => /\.(html|js)$/.test(path)),
            ),
    },
    { name: 'consent-dialog', what: 'A cookie dialog opens on arrival', apply: (r) => r.append(CONSENT) },
    { name: 'chat-button', what: 'A button floats in the corner', apply: (r) => r.append(CHAT) },
    {
        name: 'advert',
        what: 'An advert differs on each load',
        apply: (r) => r.edit('layout.html', '</main>', `</main>${ADVERT}`),
    },
    {
        name: 'new-photos',
        what: 'Two photos are replaced',
        apply: (r) =>
            r.files.set('img/tarn.png', picture('autumn', 600, 400)).set('img/hero.png', picture('winter', 800, 300)),
    },
    {
        name: 'into-details',
        what: 'The opening hours fold away under their heading',
        apply: (r) =>
            r.edit(
                'pages/contact.html',
                /<section class="hours">(<h2.*<\/h2>)(.*)<\/section>/g,
                '<details><summary>$1</summary>$2</details>',
            ),
    },
    {
        name: 'clamped-blurbs',
        what: 'Cards show two lines of text and an ellipsis',
        apply: (r) =>
            r.css(
                '.card-text { display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 2; overflow: hidden; }',
            ),
    },
    {
        name: 'menu-everywhere',
        what: 'The menu sits behind its button at every width',
        apply: (r) => r.edit('layout.html', ' navbar-expand-lg', ''),
    },
    {
        name: 'wrapped',
        what: 'A refactoring wraps the content, and changes some tags',
        apply: (r) =>
            r
                .edit('layout.html', '{{content}}', '<div class="page"><div>{{content}}</div></div>')
                .edit('card.html', 'article', 'div'),
    },
    {
        name: 'notice-ends',
        what: 'The offer above the header ends',
        apply: (r) => r.edit('layout.html', /<div class="notice.*/g, ''),
    },
];
