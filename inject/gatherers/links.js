// The links, the anchors that links may name, and the links that lead nowhere or are really controls. Also what a
// link says about its address, by which the traffic policy tells whether following it would act.
import { askHook, watchedTargets } from '../collector/ask_hook.js';
import {
    PRESSABLE,
    closestOf,
    frameAround,
    hrefOf,
    isBarred,
    isHtml,
    keptForThisTurn,
    shieldForms,
    tidy,
} from '../element.js';
import { isThisPage } from '../text.js';
import { MAX_LISTED, MAX_URL_CHARS, elementsOf, resolveUrl, withSelector } from './common.js';
/** @import { Scan } from '../collector/scan.js' */
/** @import { Gatherer, Placed } from './common.js' */
import { wordsOf } from '../element/name.js';

const MAX_LINK_NAME_CHARS = 80;

const confirmingLinks = keptForThisTurn(() => new Set(watchedTargets('confirming')));

/**
 * By an attribute such as data-confirm or hx-confirm, or by a handler that calls `confirm`.
 * @type {(link: Element) => boolean}
 */
const asksToConfirm = (link) =>
    confirmingLinks(document).has(link) ||
    link.getAttributeNames().some((name) => /confirm(?!ed)/i.test(name)) ||
    closestOf(link, (each) => /confirm(?!ed)/i.test(each.getAttribute('onclick') ?? '')) !== null;

/**
 * @typedef {{names?: string, isBarred?: true}} LinkDescription What the links to one address say about it.
 * @typedef {{barred: string[], namesLinks: boolean}} LinkOptions
 */

/** @type {(description: LinkDescription, link: Element, options: LinkOptions) => void} */
function describeLink(description, link, { barred, namesLinks }) {
    if (asksToConfirm(link) || isBarred(link, barred)) description.isBarred = true;
    const name = namesLinks && wordsOf(link, MAX_LINK_NAME_CHARS);
    // A sign such as × leaves it to the tooltip to say what the link does.
    const tooltip = name && !/\p{L}{2}/u.test(name) && tidy(link.getAttribute('title'), MAX_LINK_NAME_CHARS);
    if (name) description.names = [description.names, name, tooltip].filter(Boolean).join('\n');
}

/** @type {(options: LinkOptions) => void} Answers hook/links.js. */
export function answerAboutLinks(options) {
    addEventListener('sitecheck-ask-link', (event) => {
        const url = URL.parse(/** @type {CustomEvent} */ (event).detail, document.baseURI)?.href;
        if (!url?.startsWith(`${origin}/`) || url.includes('#')) return;
        const links = [...document.links].filter(({ href }) => href === url);
        if (links.length > 0) shieldForms();
        const description = {};
        for (const link of links) describeLink(description, link, options);
        if (Object.keys(description).length === 0) return;
        const detail = `${url}#sitecheck-link=${encodeURIComponent(JSON.stringify(description))}`;
        dispatchEvent(new CustomEvent('sitecheck-link', { detail }));
    });
}

const MAX_LINKS = 50000;
const MAX_ANCHORS = 50000;

const WRITING_METHOD = /^\s*(post|put|patch|delete)\s*$/i;
const SCRIPTED_LINK =
    `${PRESSABLE}, [aria-controls], [aria-expanded], [data-toggle]:not([data-toggle=tooltip]),` +
    '[data-bs-toggle]:not([data-bs-toggle=tooltip]), [data-action*="#"], [hx-get], [role~=tab] > *, [role^=menuitem] > *';

/**
 * Whether a script sends the link with another method: data-method, hx-delete and their like, or a hidden form.
 * @type {(link: Element) => boolean}
 */
const isNotForGet = (link) =>
    link.getAttributeNames().some((name) => {
        if (name.endsWith('method')) return WRITING_METHOD.test(link.getAttribute(name) ?? '');
        if (name === 'onclick') return /\.(requestS|s)ubmit\(/.test(link.getAttribute(name) ?? '');
        return /^(data-)?(hx|ic)-(post|put|patch|delete)\b/.test(name);
    });

/**
 * Whether a script handles the link, by its own word or by what hook/links.js saw.
 * @type {(link: Element) => boolean}
 */
const isScriptedLink = (link) => link.matches(SCRIPTED_LINK) || askHook('handled', link);

/** @type {(root: Document | ShadowRoot, hash: string) => Element | null} */
export function elementForFragment(root, hash) {
    try {
        return root.getElementById(hash.slice(1)) ?? root.getElementById(decodeURIComponent(hash.slice(1)));
    } catch {
        return null;
    }
}

/** @typedef {{element: Element, written: string, url: string}} Link */

const namesIn = keptForThisTurn(
    (/** @type {Document} */ root) =>
        new Set([...root.querySelectorAll('[name]')].map((element) => element.getAttribute('name'))),
);

/**
 * A fragment that names nothing here, and is no hash route, may be only a script's name for a tab or a dialog.
 * @type {(link: Link) => boolean}
 */
function isHandledFragment({ element, written, url }) {
    if (!/^#(?![/!]|top$|$)/.test(written)) return false;
    const arrives =
        isThisPage(url) && (elementForFragment(document, written) ?? namesIn(document).has(written.slice(1)));
    return !arrives && isScriptedLink(element);
}

/** @type {(link: Link) => boolean} Following it would take a frame's document for a page. */
function staysInFrame({ element, written, url }) {
    if (!frameAround(element)) return false;
    const isForFrame = !/^_(top|parent|blank)$/i.test(element.getAttribute('target') ?? '');
    return (
        written.startsWith('#') || (isForFrame && url.split(/[?#]/)[0] === element.ownerDocument.URL.split(/[?#]/)[0])
    );
}

/** @type {(scan: Scan) => Link[]} */
const linksOf = keptForThisTurn((scan) =>
    elementsOf(scan, 'a', 'area').flatMap((element) => {
        const written = hrefOf(element);
        if (written === null || written.length > MAX_URL_CHARS || isNotForGet(element)) return [];
        const isHtmlLink = isHtml(element, 'a') || isHtml(element, 'area');
        const link = { element, written, url: isHtmlLink ? element.href : (resolveUrl(written, element) ?? '') };
        return staysInFrame(link) ? [] : link;
    }),
);

/** @type {(links: Link[]) => Placed[]} */
const asWritten = (links) => links.map(({ written, element }) => ({ text: tidy(written, 100), element }));

const HEADING = 'h1, h2, h3, h4, h5, h6';

/** @type {(link: Element) => boolean} A "Delete all" beside the words of a heading is none. */
const isHeadline = (link) =>
    link.querySelector(HEADING) !== null ||
    link.closest(HEADING)?.textContent.trim() === (link.textContent.trim() || null);

/** @type {Gatherer} */
export const links = ({ scan, limited, barred, namesLinks }) => {
    /** @type {Map<string, {url: string, written: string, isHeadline?: true} & LinkDescription>} */
    const links = new Map();
    for (const link of linksOf(scan)) {
        const { url, written, element } = link;
        if (written.trim() === '' || !url.startsWith('http') || isHandledFragment(link)) continue;
        const seen = links.get(url) ?? { url, written };
        links.set(url, seen);
        describeLink(seen, element, { barred, namesLinks });
        if (isHeadline(element)) seen.isHeadline = true;
    }
    const names = elementsOf(scan, 'a', 'area').flatMap((element) => element.getAttribute('name') || []);
    const anchors = [...new Set([...scan.anchors, ...names])];
    const isWhole = limited('anchors', anchors, MAX_ANCHORS).length === anchors.length;
    return {
        links: limited('links', [...links.values()], MAX_LINKS),
        anchors: isWhole ? anchors.filter((id) => id.length <= MAX_URL_CHARS) : null,
    };
};

/** @type {Gatherer} */
export const placeholders = ({ scan, located }) => {
    const empty = linksOf(scan).filter(({ written, url }) => written.trim() === '' || url.startsWith('javascript:'));
    return located('placeholder links', asWritten(empty.filter(({ element }) => !isScriptedLink(element))));
};

/** @type {Gatherer} */
export const handled = ({ scan }) =>
    asWritten(linksOf(scan).filter(isHandledFragment).slice(0, MAX_LISTED)).map(withSelector);

// A script that hides an address from spammers puts it in when the link is clicked.
/** @type {Gatherer} */
export const contacts = ({ scan, located }) => {
    const contacts = linksOf(scan).filter(({ url, element }) => /^(mailto|tel):/.test(url) && !isScriptedLink(element));
    const addresses = contacts.map(({ url, element }) => ({ text: tidy(url), element }));
    return located('mail and phone links', addresses, MAX_LINKS);
};

/** @type {Gatherer} The site's own addresses that a link spells with their host. */
export const absolute = ({ scan }) => {
    const urls = linksOf(scan).flatMap(({ written, url }) => (/^\s*(https?:|\/\/)/i.test(written) ? url : []));
    const own = [...new Set(urls)].filter((url) => url.startsWith(location.origin));
    return own.slice(0, MAX_LINKS).map((text) => ({ text }));
};
