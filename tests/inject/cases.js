// What the element library says of each snippet's element with the attribute `it`. A case names only what it is about.

/** @typedef {[html: string, expected: Record<string, unknown>]} Case */

const ICON = '<svg width="16" height="16"><circle r="8"/></svg>';
const READERS_ONLY = 'position: absolute; width: 1px; height: 1px; overflow: hidden';
const BOX =
    'position: absolute; left: 100px; top: 100px; width: 100px; height: 40px; margin: 0; box-sizing: border-box';
const FIELD_NAMES = [
    'matches',
    'localName',
    'nodeType',
    'ownerDocument',
    'parentElement',
    'getAttribute',
    'shadowRoot',
];

/** @type {(inside: string, light?: string) => string} */
const component = (inside, light = '') =>
    `<x-part><template shadowrootmode="open">${inside}</template>${light}</x-part>`;

/** @type {Case[]} */
const roles = [
    ['<a it href="/">Home</a>', { role: 'link', kinds: 'link' }],
    ['<a it>Home</a>', { role: 'generic', kinds: '' }],
    ['<svg><a it xlink:href="/"><text y="9">Home</text></a></svg>', { kinds: 'link' }],
    ['<a it href="#" role="button">Go</a>', { role: 'button', kinds: 'link button' }],
    ['<input it type="SUBMIT">', { role: 'button', kinds: 'button' }],
    ['<input it type="checkbox">', { role: 'checkbox', kinds: 'toggle field' }],
    ['<input it type="hidden">', { kinds: '' }],
    ['<input it role="combobox" aria-haspopup="listbox">', { role: 'combobox', kinds: 'field' }],
    ['<div it role="combobox">Red</div>', { kinds: 'opener' }],
    ['<div it aria-haspopup="false">Red</div>', { kinds: '' }],
    ['<div it role="menuitemradio">Red</div>', { role: 'menuitemradio', kinds: 'opener' }],
    ['<div it role="switch checkbox">Dark</div>', { role: 'switch', kinds: 'toggle' }],
    ['<li it role="option">Red</li>', { kinds: 'option' }],
    ['<details><summary it>More</summary></details>', { role: 'DisclosureTriangle', kinds: 'opener' }],
    ['<select it multiple></select>', { role: 'listbox', kinds: 'field' }],
    ['<p it contenteditable></p>', { role: 'paragraph', kinds: 'editor' }],
    ['<span it role="img">★</span>', { role: 'image', kinds: '' }],
    ['<button it>Go</button>', { disabled: '' }],
    ['<fieldset disabled><button it>Go</button></fieldset>', { disabled: 'native declared styled' }],
    ['<button it aria-disabled="true">Go</button>', { disabled: 'declared styled' }],
    ['<button it class="disabled">Go</button>', { disabled: 'styled' }],
];

/** @type {[html: string, name: string][]} As in Chromium's accessibility tree. */
const accessibleNames = [
    ['<button it alt="Close"></button>', ''],
    ['<input it type="submit">', 'Submit'],
    ['<input it type="submit" value="">', ''],
    ['<style>[it]::before { content: "x" / "" }</style><button it></button>', ''],
    ['<style>[it]::before { content: "×" }</style><button it></button>', '×'],
    ['<button it><span inert>Go</span></button>', ''],
    ['<button it><span aria-hidden="true">×</span></button>', ''],
    ['<button it role="combobox">Red</button>', ''],
    ['<input it alt="Search">', ''],
    ['<label><textarea it>Hello</textarea></label>', ''],
    ['<input it type="checkbox" placeholder="Agree">', ''],
    ['<input it type="email" placeholder="Mail">', 'Mail'],
    ['<input it title="Zip">', 'Zip'],
    ['<img it aria-label="Logo">', 'Logo'],
    ['<label for="a" hidden>Mail</label><input it id="a">', ''],
    ['<label for="a">Mail</label><input it id="b">', ''],
    ['<label for="a">Colour</label><button it id="a" role="combobox">Red</button>', 'Colour'],
    ['<label><input it type="checkbox">Send <select><option>two</select> copies</label>', 'Send two copies'],
    ['<button it aria-labelledby="nobody"></button>', ''],
    ['<button it aria-labelledby="a"></button><img id="a" alt="Close">', 'Close'],
    ['<input it aria-labelledby="a"><input id="a" type="submit" value="Search">', 'Search'],
    ['<input it aria-labelledby="a"><p id="a" hidden>Search</p>', 'Search'],
    ['<button it data-labelled-by-script></button><p>Save</p>', 'Save'],
    ['<button it aria-owns="a"></button><span id="a">Save</span>', 'Save'],
    ['<button it><span role="progressbar" aria-valuetext="Half"></span></button>', 'Half'],
    [`<button it><span style="${READERS_ONLY}">Menu</span></button>`, 'Menu'],
    ['<button it><b>Sa</b>ve<div>all</div></button>', 'Save all'],
    ['<a it href="/"><img alt=""></a>', ''],
    [`<a it href="/">${ICON}</a>`, ''],
    [`<a it href="/" title="Home">${ICON}</a>`, 'Home'],
    ['<a it href="/"><svg><title>Home</title></svg></a>', 'Home'],
    ['<a it href="/"><svg role="img" aria-label="Home"></svg></a>', 'Home'],
    [
        '<svg hidden><symbol id="a"><title>Bin</title></symbol></svg><button it><svg><use href="#a"/></svg></button>',
        'Bin',
    ],
    [component('<button it><slot></slot></button>', 'Save'), 'Save'],
];

/** @type {Case[]} */
const otherNames = [
    ['<button it>&#xf00d;</button>', { hasName: false, name: '' }],
    ['<button it title="Close">&#xf00d;</button>', { name: 'Close' }],
    ['<a it href="/"><img></a>', { hasName: true, accessibleName: '' }],
    ['<div it>Open <b>all</b></div>', { accessibleName: '', name: 'Open all' }],
    ['<button it><span hidden>Sign in</span></button>', { name: '', words: 'Sign in' }],
    ['<label>Mail<input it placeholder="you@"></label>', { label: 'Mail' }],
    ['<button it title="Tip">Go</button>', { label: 'Tip', name: 'Go' }],
];

/** @type {[html: string, degrees: string][]} */
const visibilities = [
    ['<p it>Thanks</p>', 'rendered shown visible opaque presented accessible'],
    ['<p it style="margin-top: 3000px">Thanks</p>', 'rendered shown visible opaque presented accessible'],
    ['<p it style="position: fixed; right: 0">Thanks</p>', 'rendered shown visible opaque presented accessible'],
    ['<div aria-hidden="true"><p it>Thanks</p></div>', 'rendered shown visible opaque presented'],
    ['<p it hidden>Thanks</p>', ''],
    ['<details><p it>Thanks</p></details>', ''],
    ['<p it style="visibility: hidden">Thanks</p>', 'rendered'],
    ['<div it></div>', 'rendered shown opaque accessible'],
    ['<div style="opacity: 0"><p it>Thanks</p></div>', 'rendered shown visible accessible'],
    ['<div style="height: 0; overflow: hidden"><p it>Thanks</p></div>', 'rendered shown visible opaque accessible'],
    [`<p it style="${READERS_ONLY}">Thanks</p>`, 'rendered shown visible opaque presented accessible'],
    ['<p it style="position: absolute; left: -999px">Thanks</p>', 'rendered shown visible opaque presented accessible'],
    ['<p it style="position: fixed; left: 100vw">Thanks</p>', 'rendered shown visible opaque presented accessible'],
    ['<div it><p style="position: fixed; top: 0">Thanks</p></div>', 'rendered shown opaque presented accessible'],
    ['<b it style="display: contents">Thanks</b>', 'rendered shown presented accessible'],
    ['<p hidden><b it style="display: contents">Thanks</b></p>', ''],
    [component('<p hidden><slot></slot></p>', '<b it>Thanks</b>'), ''],
    [component('<p inert><slot></slot></p>', '<b it>Thanks</b>'), 'rendered shown visible opaque presented'],
];

/** @type {(overflow: string, style: string) => string} */
const inBox = (overflow, style) =>
    `<div style="height: 40px; overflow: ${overflow}"><p it style="${style}">Tea</p></div>`;

/** @type {Case[]} */
const clipping = [
    [inBox('auto', 'margin-top: 99px'), { exposed: true, presented: true }],
    [inBox('hidden', 'margin-top: 99px'), { exposed: false, presented: true }],
    [inBox('hidden', 'position: absolute; top: 99px'), { exposed: true }],
    ['<input it type="checkbox" style="opacity: 0">', { exposed: true, presented: false }],
    ['<div style="opacity: 0"><input it type="checkbox"></div>', { exposed: false }],
    [`<p it style="${READERS_ONLY}">Thanks</p>`, { exposed: false, concealed: true }],
    ['<p it style="position: absolute; left: -999px">Thanks</p>', { exposed: false, concealed: false }],
    ['<p it style="position: fixed; left: 100vw">Thanks</p>', { exposed: false }],
    ['<div style="height: 0; overflow: hidden"><p it>Thanks</p></div>', { exposed: false }],
    ['<div it style="height: 0; overflow: hidden"><p>Tea</p></div>', { concealed: true }],
    ['<div it style="height: 0; overflow: hidden"><p style="position: fixed">Tea</p></div>', { concealed: false }],
    ['<p it style="clip-path: inset(50%)">Tea</p>', { concealed: true, presented: true }],
    ['<p it style="opacity: 0">Tea</p>', { concealed: true }],
    ['<p it style="opacity: 0; margin-top: 3000px">Tea</p>', { concealed: false }],
    [`<p it style="${BOX}; left: -100px">Tea</p>`, { onPage: false }],
    [`<p it style="${BOX}; left: 0; width: 0">Tea</p>`, { onPage: true }],
    ['<vite-error-overlay><p it>Error</p></vite-error-overlay>', { exposed: false }],
];

/** @type {Case[]} */
const clicks = [
    [`<button it style="${BOX}">Go</button>`, { click: '150 120', clickAtOffset: '110 105' }],
    [`<button it style="${BOX}; height: 5px; padding: 0; border: 0"></button>`, { clickAtOffset: '150 103' }],
    [`<button it style="${BOX}; left: -50px">Go</button>`, { click: '25 120' }],
    [
        `<button it style="${BOX}">Go</button><div style="${BOX}; width: 60px"></div>`,
        { click: '185 130', clickAtOffset: 'covered' },
    ],
    [`<button it style="${BOX}">Go</button><div style="${BOX}"></div>`, { click: 'covered' }],
    [`<button it style="${BOX}">Go</button><div style="${BOX}; pointer-events: none"></div>`, { click: '150 120' }],
    [`<button it style="${BOX}; top: 3000px">Go</button>`, { click: 'covered' }],
    [
        `<input it id="a" type="checkbox" style="${BOX}"><label for="a" style="${BOX}"><b>On</b></label>`,
        { click: '150 120' },
    ],
    [
        `<div it style="${BOX}"><a href="/" style="display: block; margin: 0 30px; height: 40px"></a></div>`,
        { click: '115 110' },
    ],
    [component(`<button it style="${BOX}"><slot></slot></button>`, 'Save all'), { click: '150 120' }],
];

/** @type {Case[]} A selector is given from the snippet's own root. */
const selectors = [
    ['<main><p></p><div></div><p it></p></main>', { selector: 'main > p:nth-of-type(2)' }],
    ['<div id="a"><p><b it></b></p></div>', { selector: 'div#a > p > b' }],
    ['<main><p id="a"></p><p it id="a"></p></main>', { selector: 'main > p:nth-of-type(2)' }],
    ['<main><p it id="1:2"></p></main>', { selector: 'main > p' }],
    ['<main><o:p it></o:p></main>', { selector: 'main > o\\:p' }],
    [`<main>${component('<p><b it></b></p>')}</main>`, { selector: 'main > x-part >>> p > b' }],
    [`<main>${component('<p><slot></slot></p>', '<b it></b>')}</main>`, { selector: 'main > x-part > b' }],
];

const oddForm = `aria-label="Order">${FIELD_NAMES.map((name) => `<input name="${name}">`).join('')}`;

/** @type {Case[]} Last, so that the others run without the proxies that these bring in. */
const forms = [
    [
        `<main><form it ${oddForm}</form></main>`,
        { selector: 'main > form', name: 'Order', presented: true, exposed: true },
    ],
    [
        `<main><form ${oddForm}<button it style="${BOX}">Go</button></form></main>`,
        { selector: 'main > form > button', click: '150 120' },
    ],
];

/** @type {Case[]} */
export const cases = [
    ...roles,
    ...accessibleNames.map(
        ([html, name]) => /** @type {Case} */ ([html, { accessibleName: name, hasName: name !== '' }]),
    ),
    ...otherNames,
    ...visibilities.map(([html, degrees]) => /** @type {Case} */ ([html, { degrees }])),
    ...clipping,
    ...clicks,
    ...selectors,
    ...forms,
];

/** @type {(html: string, style?: string, more?: string) => string} */
const framed = (html, style = '', more = '') =>
    `<iframe id="f" ${more} style="position: absolute; left: 40px; top: 20px; border: 0; width: 400px; height: 300px; ${style}"
        srcdoc="${html.replaceAll('&', '&amp;').replaceAll('"', '&quot;')}"></iframe>`;
const BUTTON = `<button id="b" style="${BOX}">Go</button>`;
const IN_FRAME = 'iframe#f >>> button#b';

/** @type {[html: string, selectorAndClickPoint: string][]} Or `out`, if the frame is no part of the page. */
export const frames = [
    [framed(BUTTON), `${IN_FRAME} 190 140`],
    [framed(BUTTON, 'border: 3px solid; padding: 7px'), `${IN_FRAME} 200 150`],
    [framed(BUTTON, 'scale: 0.5; transform-origin: 0 0'), `${IN_FRAME} 115 80`],
    [framed(framed(BUTTON)), `iframe#f >>> ${IN_FRAME} 230 160`],
    [framed(BUTTON) + '<div style="position: fixed; inset: 0"></div>', `${IN_FRAME} covered`],
    [framed(BUTTON, '', 'sandbox="allow-same-origin"'), `${IN_FRAME} 190 140`],
    [framed(BUTTON, '', 'sandbox'), 'out'],
    [framed(BUTTON, '', 'hidden'), 'out'],
    [framed(BUTTON, 'visibility: hidden'), 'out'],
    [framed(BUTTON, 'width: 1px; height: 1px'), 'out'],
    [framed(BUTTON, 'left: -9999px'), 'out'],
    [`<div data-netlify-deploy-id="1">${framed(BUTTON)}</div>`, 'out'],
];
