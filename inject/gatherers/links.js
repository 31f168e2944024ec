// The links, the anchors that links may name, and the links that lead nowhere or are really controls.
import { askHook } from '../collector/ask_hook.js';
import { describeLink } from '../collector/describe_link.js';
import { PRESSABLE } from '../element/role.js';
import { selectorOf } from '../element/selector.js';
import { attribute, hrefOf, isHtml, keptForThisTurn } from '../element/tree.js';
import { tidy } from '../text.js';
import { MAX_LISTED, MAX_URL_CHARS, elementsOf, resolveUrl } from './common.js';
/** @import { LinkDescription } from '../collector/describe_link.js' */
/** @import { Scan } from '../collector/scan.js' */
/** @import { Gatherer } from './common.js' */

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
        if (name.endsWith('method')) return WRITING_METHOD.test(attribute(link, name) ?? '');
        if (name === 'onclick') return /\.(requestS|s)ubmit\(/.test(attribute(link, name) ?? '');
        return /^(data-)?(hx|ic)-(post|put|patch|delete)\b/.test(name);
    });

/**
 * Whether a script handles the link, by its own word or by what hook/handlers.js saw.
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
        new Set([...root.querySelectorAll('[name]')].map((element) => attribute(element, 'name'))),
);

/**
 * A fragment that names nothing here, and is no hash route, may be only a script's name for a tab or a dialog.
 * @type {(link: Link) => boolean}
 */
function isHandledFragment({ element, written, url }) {
    if (!/^#(?![/!]|top$|$)/.test(written)) return false;
    const stays = url.split('#')[0] === document.URL.split('#')[0];
    const arrives = stays && (elementForFragment(document, written) ?? namesIn(document).has(written.slice(1)));
    return !arrives && isScriptedLink(element);
}

/** @type {(scan: Scan) => Link[]} */
const linksOf = keptForThisTurn((scan) =>
    elementsOf(scan, 'a', 'area').flatMap((element) => {
        const written = hrefOf(element);
        if (written === null || written.length > MAX_URL_CHARS || isNotForGet(element)) return [];
        const isHtmlLink = isHtml(element, 'a') || isHtml(element, 'area');
        return { element, written, url: isHtmlLink ? element.href : (resolveUrl(written) ?? '') };
    }),
);

/** @type {(links: Link[]) => {text: string, element: Element}[]} */
const asWritten = (links) => links.map(({ written, element }) => ({ text: tidy(written, 100), element }));

/** @type {Gatherer} */
export const links = ({ scan, limited, barred, namesLinks }) => {
    /** @type {Map<string, {url: string, written: string} & LinkDescription>} */
    const links = new Map();
    for (const link of linksOf(scan)) {
        const { url, written, element } = link;
        if (written.trim() === '' || !url.startsWith('http') || isHandledFragment(link)) continue;
        const seen = links.get(url) ?? { url, written };
        links.set(url, seen);
        describeLink(seen, element, { barred, namesLinks });
    }
    const names = elementsOf(scan, 'a', 'area').flatMap((element) => attribute(element, 'name') || []);
    const anchors = [...new Set([...scan.anchors, ...names])];
    const isWhole = limited('anchors', anchors, MAX_ANCHORS).length === anchors.length;
    return {
        links: limited('links', [...links.values()], MAX_LINKS),
        anchors: isWhole ? anchors.filter((id) => id.length <= MAX_URL_CHARS) : null,
    };
};

/** @type {Gatherer} */
export const placeholders = ({ scan, located }) => {
    const withoutTarget = linksOf(scan).filter(
        ({ written, url }) => written.trim() === '' || url.startsWith('javascript:'),
    );
    return located('placeholder links', asWritten(withoutTarget.filter(({ element }) => !isScriptedLink(element))));
};

/** @type {Gatherer} */
export const handled = ({ scan }) =>
    asWritten(linksOf(scan).filter(isHandledFragment).slice(0, MAX_LISTED)).map(({ text, element }) => ({
        text,
        selector: selectorOf(element),
    }));

// A script that hides an address from spammers puts it in when the link is clicked.
/** @type {Gatherer} */
export const contacts = ({ scan, located }) => {
    const contacts = linksOf(scan).filter(({ url, element }) => /^(mailto|tel):/.test(url) && !isScriptedLink(element));
    return located(
        'mail and phone links',
        contacts.map(({ url, element }) => ({ text: tidy(url), element })),
        MAX_LINKS,
    );
};

/** @type {Gatherer} The site's own addresses that a link spells with their host. */
export const absolute = ({ scan }) => {
    const absolute = linksOf(scan).filter(
        ({ written, url }) => /^\s*(https?:|\/\/)/i.test(written) && url.startsWith(location.origin),
    );
    return [...new Set(absolute.map(({ url }) => url))].slice(0, MAX_LINKS).map((text) => ({ text }));
};
