// What a link says about its address, by which the traffic policy tells whether following it would act.
import { shieldForms } from '../element/forms.js';
import { isBarred } from '../element/role.js';
import { attribute, closestOf, keptForThisTurn } from '../element/tree.js';
import { tidy } from '../text.js';
import { watchedTargets } from './ask_hook.js';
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
    closestOf(link, (each) => /confirm(?!ed)/i.test(attribute(each, 'onclick') ?? '')) !== null;

/**
 * @typedef {{names?: string, isBarred?: true}} LinkDescription What the links to one address say about it.
 * @typedef {{barred: string[], namesLinks: boolean}} LinkOptions
 */

/** @type {(description: LinkDescription, link: Element, options: LinkOptions) => void} */
export function describeLink(description, link, { barred, namesLinks }) {
    if (asksToConfirm(link) || isBarred(link, barred)) description.isBarred = true;
    const name = namesLinks && wordsOf(link, MAX_LINK_NAME_CHARS);
    // A sign such as × leaves it to the tooltip to say what the link does.
    const tooltip = name && !/\p{L}{2}/u.test(name) && tidy(attribute(link, 'title'), MAX_LINK_NAME_CHARS);
    if (name) description.names = [description.names, name, tooltip].filter(Boolean).join('\n');
}

/** @type {(options: LinkOptions) => void} Answers hook/fetched_links.js. */
export function answerAboutLinks(options) {
    addEventListener('sitecheck-ask-link', (event) => {
        const url = URL.parse(/** @type {CustomEvent} */ (event).detail, document.baseURI)?.href;
        if (!url?.startsWith(`${location.origin}/`) || url.includes('#')) return;
        const links = [...document.links].filter(({ href }) => href === url);
        if (links.length > 0) shieldForms();
        const description = {};
        for (const link of links) describeLink(description, link, options);
        if (Object.keys(description).length === 0) return;
        const detail = `${url}#sitecheck-link=${encodeURIComponent(JSON.stringify(description))}`;
        dispatchEvent(new CustomEvent('sitecheck-link', { detail }));
    });
}
