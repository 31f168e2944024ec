// Reads what the page's stylesheets say beyond the computed styles.
import { flagElements } from './elements.js';
/** @import { Drawing } from './elements.js' */

const PASSING_STATE = /(?<!\\):(?:hover|focus(?:-within|-visible)?|active|checked|target|disabled)\b/g;
const SELECTOR_COMMA = /(?<!\\), /g;
/** The properties by which CSS alone shows an element, by the flag that it then gets. */
const SWITCHES = {
    switchedDisplay: ['display'],
    switchedOpacity: ['opacity', 'visibility'],
    switchedPlace: ['transform', 'translate', 'max-height', 'left', 'top'],
};

/**
 * A stylesheet with those that it imports.
 * @typedef {object} Sheet
 * @property {string[]} selectors Those of each rule.
 * @property {Set<string>} styled The classes that a rule styles at rest.
 * @property {{flag: string, selector: string}[]} switches What changes while another element is pointed at, focused or ticked.
 * @property {string[]} media The media queries of the sheet and of its rules.
 * @property {number} unread How many are from another origin, and cannot be read.
 * @property {boolean} isFlat Whether its selectors alone say what its rules apply to: none is nested, scoped or in a container query.
 */

/** @param {CSSStyleSheet} sheet */
export function listRules(sheet) {
    /** @type {CSSStyleRule[]} */
    const rules = [];
    /** @type {Set<string>} */
    const media = new Set();
    let unread = 0;
    let isFlat = true;
    /** @type {(CSSStyleSheet | CSSGroupingRule | CSSStyleRule)[]} */
    const groups = [sheet];
    for (const group of groups) {
        isFlat &&= ![CSSStyleRule, CSSScopeRule, CSSContainerRule].some((kind) => group instanceof kind);
        if ('media' in group) media.add(group.media.mediaText);
        try {
            const list = group.cssRules;
            for (let at = 0, count = list.length; at < count; at++) {
                const rule = list[at];
                if (rule instanceof CSSStyleRule) rules.push(rule);
                if (rule instanceof CSSStyleRule ? rule.cssRules.length > 0 : rule instanceof CSSGroupingRule)
                    groups.push(/** @type {CSSGroupingRule} */ (rule));
                else if (rule instanceof CSSImportRule && rule.styleSheet) {
                    media.add(rule.media.mediaText);
                    groups.push(rule.styleSheet);
                }
            }
        } catch {
            unread++;
        }
    }
    return { rules, media: [...media], unread, isFlat };
}

/**
 * A framework has thousands of rules, so each expression goes over all of them at once.
 * @param {string} selectors
 */
function classesStyledBy(selectors) {
    const subjects = selectors.replace(SELECTOR_COMMA, '\n').replace(/^.* /gm, '');
    const atRest = subjects.replace(new RegExp(`^.*${PASSING_STATE.source}.*`, 'gm'), '');
    const names = atRest.match(/\.(?:\\.|[^\s.:#[\](),\\])+/g) ?? [];
    const unescaped = names.join('\n').replace(/^\.|\\(.)/gm, '$1');
    return new Set(unescaped.split('\n'));
}

/** @type {(rule: CSSStyleRule) => Sheet['switches']} */
function switchesOf(rule) {
    const switching = rule.selectorText
        .split(SELECTOR_COMMA)
        .filter((one) => /:(?:hover|focus-within|checked)\b.*[ )]/.test(one));
    const selector = switching.join().replace(PASSING_STATE, ':is(*)');
    return Object.entries(SWITCHES)
        .filter(([, properties]) => properties.some((name) => rule.style.getPropertyValue(name)))
        .map(([flag]) => ({ flag, selector }));
}

/** @type {(sheet: CSSStyleSheet) => Sheet} */
export function readSheet(sheet) {
    const { rules, ...whole } = listRules(sheet);
    const selectors = rules.map((rule) => rule.selectorText);
    const switching = /:(?:hover|focus-within|checked)\b[^,]*[ )]/;
    const switches = rules.filter((_, at) => switching.test(selectors[at])).flatMap(switchesOf);
    return { selectors, styled: classesStyledBy(selectors.join('\n')), switches, ...whole };
}

/** @type {(root: Document | ShadowRoot) => CSSStyleSheet[]} */
const sheetsOf = (root) => [...root.styleSheets, ...root.adoptedStyleSheets];

/**
 * The sheets of all roots. One that many shadow roots adopt is read once.
 * @type {(roots: (Document | ShadowRoot)[], read: typeof readSheet) => Map<CSSStyleSheet, Sheet>}
 */
export const readSheets = (roots, read) =>
    new Map([...new Set(roots.flatMap(sheetsOf))].map((sheet) => [sheet, read(sheet)]));

/** @type {(sheets: Sheet[], drawing: Drawing) => string[]} */
export const styledClasses = (sheets, drawing) =>
    [...new Set(drawing.drawn.flatMap((drawn) => drawn.classes?.split(' ') ?? []))].filter((name) =>
        sheets.some(({ styled }) => styled.has(name)),
    );

/** @type {(root: Document | ShadowRoot, sheets: Map<CSSStyleSheet, Sheet>, drawing: Drawing) => void} */
export function flagSwitched(root, sheets, drawing) {
    for (const { flag, selector } of sheetsOf(root).flatMap((sheet) => sheets.get(sheet)?.switches ?? [])) {
        try {
            flagElements(drawing, root.querySelectorAll(selector), flag);
        } catch {
            // A selector list that was split inside its brackets.
        }
    }
}
