// Finds what may show a menu under the pointer. A broken page no longer says so, hence this goes by the markup around
// it; those that `listen`, by a style or a script, on either site are the ones to try.
import { watchedTargets } from '../collector/ask_hook.js';
import {
    closestOf,
    controlsOfKind,
    isDisabled,
    isOnPage,
    isPresented,
    isVisible,
    ownDocuments,
    ownTexts,
    parentOf,
    queryAll,
    tidy,
} from '../element.js';
import { listRules } from '../look/sheets.js';

export const OPERABLE = controlsOfKind('link', 'button', 'opener');
const PANELS = ':is(ul, ol, menu, nav, div, section, span):has(a[href], button, [role^=menuitem], li + li)';
const OPENERS = '[aria-haspopup]:not([aria-haspopup=false]), [aria-expanded=false]';
const NAVIGATION = `:is(nav, header, [role=navigation], [role=menubar]) :is(${OPERABLE})`;
const REVEALING = /\b(display|visibility|opacity|transform|translate|scale|height|left|right|top|clip|clip-path)\b/;
const HOVERED = /(?<!\\):hover\b/g;
const MAX_OF_A_SORT = 60;
const MIN_WINDOW_WIDTH = 600;

/** @type {(element: Element) => boolean} */
const isSeen = (element) => isPresented(element) && isOnPage(element);

/** @type {(rule: CSSRule | null) => string} With those of the rules that it is nested in. */
function fullSelectorOf(rule) {
    if (!rule) return ':scope';
    if (!(rule instanceof CSSStyleRule)) return fullSelectorOf(rule.parentRule);
    return rule.selectorText.replace(/(?<!\\)&/g, () => `:is(${fullSelectorOf(rule.parentRule)})`);
}

/** What a style may show while something is pointed at. */
function revealedByStyles() {
    const sheets = ownDocuments().flatMap((page) => [...page.styleSheets, ...page.adoptedStyleSheets]);
    const read = sheets.map(listRules);
    const selectors = read
        .flatMap(({ rules }) => rules)
        .filter((rule) => rule.selectorText.includes(':hover') && REVEALING.test(rule.cssText.replace(/^[^{]*/, '')))
        .flatMap((rule) => fullSelectorOf(rule).split(/, (?![^(]*\))/))
        .filter((selector) => selector.includes(':hover'));
    // :is() forgives a selector that the split has broken.
    const selector = `:is(${selectors.join().replace(HOVERED, ':is(*)')})`;
    return { selector, isComplete: read.every(({ unread }) => unread === 0) };
}

/** @type {(panel: Element) => Element | null} What a visitor would point at to see it. */
function triggerOf(panel) {
    const parent = parentOf(panel);
    if (!parent || isSeen(panel) || !isSeen(parent) || panel.matches('[role=dialog], [role=tabpanel]')) return null;
    let before = panel.previousElementSibling;
    while (before && !isSeen(before)) before = before.previousElementSibling;
    const near = before && (tidy(before.textContent) || ownTexts(parent).length === 0) ? before : parent;
    const { width, height } = near.getBoundingClientRect();
    if (width * height > (innerWidth * innerHeight) / 4) return null;
    const first = parent.matches('li') ? queryAll(parent, OPERABLE).find(isSeen) : undefined;
    return first ?? (near.matches(OPERABLE) ? near : (queryAll(near, OPERABLE).find(isSeen) ?? near));
}

/** @type {(panels: Element[]) => [Element, Element][]} */
const withTriggers = (panels) =>
    panels.flatMap((panel) => {
        const trigger = triggerOf(panel);
        return trigger && isVisible(trigger) && !isDisabled(trigger, 'styled') ? [[trigger, panel]] : [];
    });

/** This is asked after every action, so it only knows the submenus of a menu. */
function findSubmenus() {
    const panels = queryAll(document, `:is(${OPERABLE}) + ${PANELS}`);
    return [...new Map(withTriggers(panels)).keys()].map((element) => ({ element, listens: true }));
}

/** @type {(options?: {isLater?: boolean}) => {element: Element, listens: boolean}[]} */
export function findHoverable({ isLater } = {}) {
    if (innerWidth < MIN_WINDOW_WIDTH) return [];
    if (isLater) return findSubmenus();
    const listeners = new Set(watchedTargets('hovered'));
    const isHeard = (/** @type {Element} */ element) =>
        [element, parentOf(element), parentOf(parentOf(element) ?? element)].some(
            (each) => each && listeners.has(each) && !each.matches('html, body, body > *'),
        );
    const paneled = withTriggers(queryAll(document, PANELS));
    const styles = paneled.length > 0 ? revealedByStyles() : null;
    /** @type {Map<Element, boolean>} */
    const found = new Map();
    for (const [trigger, panel] of paneled) {
        const mayBeStyled = !styles?.isComplete && closestOf(panel, (outer) => outer.matches('nav, header')) !== null;
        const listens = isHeard(trigger) || mayBeStyled || Boolean(styles && panel.matches(styles.selector));
        if (listens || !found.has(trigger)) found.set(trigger, listens);
    }
    // A script may only draw the menu once it is needed.
    for (const sort of [OPENERS, NAVIGATION]) {
        const usable = queryAll(document, sort).filter((each) => isVisible(each) && !isDisabled(each, 'styled'));
        for (const element of usable.slice(0, MAX_OF_A_SORT))
            if (!found.has(element)) found.set(element, isHeard(element));
    }
    return [...found].map(([element, listens]) => ({ element, listens }));
}
