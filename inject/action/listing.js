// Describes a page's controls for its record.
import { findLists } from '../collector/lists.js';
import {
    closestOf,
    idOf,
    isBarred,
    isDisabled,
    isShown,
    keptForThisTurn,
    parentOf,
    rootOf,
    selectorOf,
    tidy,
} from '../element.js';
import { elementForFragment } from '../gatherers/links.js';
import { hashOf } from '../text.js';
import {
    addressOf,
    classesOf,
    controlLabelOf,
    findControls,
    layerOf,
    shapeOf,
    titleOf,
    withoutNumbers,
} from './controls.js';
import { findOtherUses } from './uses.js';
/** @import { Control } from './controls.js' */

// More siblings than a toolbar has are a list, whatever they are called.
const MAX_DISTINCT_SIBLINGS = 12;
const MIN_RECORDS = 3;
const CHOSEN =
    '[aria-selected=true], [aria-current]:not([aria-current=false]), [aria-pressed=true], [type=radio i]:checked';
const SITE_PARTS =
    'header, footer, nav, [role=banner], [role=contentinfo], [role=navigation], .navbar, aside[class*=sidebar i]';
const CONTENT_PARTS = 'main, [role=main], article, section, table, form, dialog, [role=dialog]';
const PAGERS = '[class*=pagin i], [class*=pager i], [aria-label*=pagin i]';
const REGIONS = `${SITE_PARTS}, aside, main, section, form, table, [role=toolbar], [role=tablist], [role=menubar], [role=region]`;
// A box this large, as a part of the window, is a region whatever its markup.
const MIN_REGION_SHARE = 1 / 30;

/**
 * "Add Assam to basket" under the heading "Assam" is the same control as "Add Sencha to basket" under "Sencha".
 * @type {(element: Element, label: string) => string}
 */
function withoutHeading(element, label) {
    const item = closestOf(element.parentElement, (outer) => outer.querySelector('h1, h2, h3, h4'));
    const heading = withoutNumbers(tidy(item?.querySelector('h1, h2, h3, h4')?.textContent));
    return heading.length > 2 && heading !== label ? label.replace(heading, '*') : label;
}

/**
 * Banners go before they are closed, and what may replace other controls goes last.
 * @type {(element: Element) => number}
 */
function turnOf(element) {
    if (layerOf(element)) return 0;
    return element.matches('[role=tab], form :is(button:not([type]), [type=submit i])') ? 2 : 1;
}

/** @type {(element: Element) => boolean} Whether it is in the site's header, navigation or footer, and no card's or list's. */
function isShared(element) {
    const part = closestOf(element, (outer) => outer.matches(SITE_PARTS));
    if (!part || closestOf(element, (outer) => outer.matches(PAGERS))) return false;
    return !closestOf(parentOf(part), (outer) => outer.matches(CONTENT_PARTS) || outer.matches('li:not(nav li)'));
}

const isRegion = keptForThisTurn((/** @type {Element} */ element) => {
    const { width, height } = element.getBoundingClientRect();
    return (
        element.matches(REGIONS) ||
        (element.hasAttribute('id') && width * height > innerWidth * innerHeight * MIN_REGION_SHARE)
    );
});

/** @type {(element: Element) => boolean} The entries of a table of contents are alike, however few they are. */
function leadsToHeading(element) {
    const written = element.getAttribute('href');
    const target = written?.startsWith('#') ? elementForFragment(rootOf(element), written) : null;
    return target !== null && /^h[1-6]$/.test(target.localName) && isShown(target);
}

/** @type {(element: Element) => boolean} */
const isCurrent = (element) =>
    [element, element.parentElement].some(
        (each) => each && (each.matches(CHOSEN) || classesOf(each).length < each.classList.length),
    );

/** @type {(controls: Control[], barred: string[]) => object[]} */
export function describeControls(controls, barred) {
    /** @type {Map<string, number>} */
    const counts = new Map();
    const count = (/** @type {string} */ key) => counts.set(key, (counts.get(key) ?? 0) + 1).get(key) ?? 0;
    const shapes = controls.map(({ element, link, use }) => (link ? '' : `${use}${shapeOf(element)}`));
    shapes.forEach(count);
    const names = controls.map(({ element, name }) => name ?? titleOf(element));
    names.forEach((name, i) => count(`${shapes[i]}\n${withoutNumbers(name)}`));
    // A list's records have like controls.
    const lists = shapes.some((shape) => shape && (counts.get(shape) ?? 0) > 1)
        ? findLists({ least: MIN_RECORDS })
        : [];
    const records = new Map(lists.flatMap(({ items }) => items.map((item, at) => [item, at])));
    return controls.map(({ element, listens, link, use = 'press', kind }, i) => {
        const name = names[i];
        const label = withoutNumbers(name);
        const siblings = counts.get(shapes[i]) ?? 0;
        const isListed =
            leadsToHeading(element) ||
            (siblings > MAX_DISTINCT_SIBLINGS &&
                counts.get(`${shapes[i]}\n${label}`) !== siblings &&
                (element.classList.length > 0 || element.closest('li, tr') !== null));
        const region = link ? null : closestOf(parentOf(element), isRegion);
        const record = link ? null : closestOf(element, (outer) => records.has(outer));
        return {
            use,
            name,
            label,
            kind:
                kind ??
                (link ? '' : `${hashOf(shapes[i])} ${listens} ${isListed ? '' : withoutHeading(element, label)}`),
            listens,
            link,
            nth: count(`\n${use} ${link !== null} ${label}`) - 1,
            turn: link ? 3 : turnOf(element),
            shared: isShared(element),
            record: record ? records.get(record) : 0,
            region: region ? idOf(region) : 0,
            selector: selectorOf(element),
            uid: idOf(element),
            address: use === 'page' ? '' : addressOf(element),
            current: use === 'press' && isCurrent(element),
            disabled: isDisabled(element, 'styled'),
            barred: isBarred(element, barred),
        };
    });
}

/** @type {Set<Element>} */
const listedElements = new Set();
const listedLabels = new Set();

/**
 * A second call, in a narrow window, lists only what the first did not.
 * @param {{barred: string[], onPhone: boolean}} options
 */
export function listControls({ barred, onPhone }) {
    const { controls, listens, isCut } = findControls();
    const links = new Set();
    const isNew = (/** @type {Control} */ control) =>
        control.link
            ? !onPhone && listens && !links.has(control.link) && links.add(control.link)
            : !onPhone || !(listedElements.has(control.element) || listedLabels.has(controlLabelOf(control)));
    const fresh = [...controls, ...findOtherUses({ isLater: onPhone })].filter(isNew);
    for (const control of fresh.filter(({ use }) => use !== 'hover')) {
        listedElements.add(control.element);
        if (!control.link) listedLabels.add(controlLabelOf(control));
    }
    return {
        exploration: {
            controls: describeControls(fresh, barred).map((control) => ({ ...control, onPhone })),
            ...(!onPhone && { hasHistoryState: history.state !== null }),
        },
        clipped: isCut ? ['controls and links to press'] : [],
    };
}
