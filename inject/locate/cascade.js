// The declarations that apply to an element and its ancestors, as CSS.getMatchedStylesForNode gives them, and which
// of them the other site lacks.

/**
 * @typedef {{startLine: number, startColumn: number, endLine: number, endColumn: number}} Span
 * @typedef {{name: string, value: string, important?: boolean, disabled?: boolean, parsedOk?: boolean, range?: Span}} Property
 * @typedef {{styleSheetId?: string, range?: Span, cssText?: string, cssProperties: Property[]}} Block
 * @typedef {{rule: {style: Block, selectorList: {text: string, selectors: {range?: Span}[]}}}} Match
 * @typedef {{inlineStyle?: Block, matchedCSSRules?: Match[], pseudoElements?: {matches: Match[]}[], inherited?: Matched[]}} Matched
 *
 * @typedef {object} Summary What the two sites are compared by.
 * @property {string} selector
 * @property {string} name
 * @property {string} value With its "!important".
 * @property {number} party Which of the complaint's elements it applies to,
 * @property {number} depth or to which of that one's ancestors.
 *
 * @typedef {Summary & {block: Required<Block>, span: Span, ruleSpan?: Span}} Declaration
 */

/** @type {(matched: Matched) => Match[]} The weakest first. */
const matchesOf = ({ matchedCSSRules = [], pseudoElements = [], inlineStyle }) => [
    ...pseudoElements.flatMap(({ matches }) => matches),
    ...matchedCSSRules,
    ...(inlineStyle ? [{ rule: { style: inlineStyle, selectorList: { text: '', selectors: [] } } }] : []),
];

/** @type {(match: Match, party: number, depth: number) => Declaration[]} The browser's own have no text, and are left out. */
function declarationsOf({ rule: { style, selectorList } }, party, depth) {
    const block = /** @type {Required<Block>} */ (style);
    const shared = { selector: selectorList.text, party, depth, block, ruleSpan: selectorList.selectors[0]?.range };
    return style.cssProperties.flatMap(({ name, value, range, disabled, parsedOk }) =>
        range && block.styleSheetId && !disabled && parsedOk !== false ? [{ name, value, span: range, ...shared }] : [],
    );
}

/** @type {(declaration: Declaration) => number} */
const weightOf = ({ value }) => Number(/!\s*important$/i.test(value));

/** @type {(parties: Matched[]) => Declaration[]} Each once: the nearest element's first, and of those the strongest. */
export function listDeclarations(parties) {
    const all = parties.flatMap((matched, party) =>
        [matched, ...(matched.inherited ?? [])].flatMap((each, depth) =>
            matchesOf(each).flatMap((match) => declarationsOf(match, party, depth)),
        ),
    );
    all.reverse().sort((a, b) => a.depth - b.depth || weightOf(b) - weightOf(a));
    const byPlace = Map.groupBy(all, ({ block, span }) =>
        [block.styleSheetId, span.startLine, span.startColumn].join(),
    );
    return [...byPlace.values()].map(([first]) => first);
}

/** @type {(declaration: Summary) => Summary} */
export const summaryOf = ({ selector, name, value, party, depth }) => ({ selector, name, value, party, depth });

/**
 * Those of `ours` that `theirs` has no counterpart of. Builds rename classes, so the element counts where the selector
 * does not. Of two that are alike, the stronger is left over.
 * @template {Summary} T
 * @param {T[]} ours
 * @param {Summary[]} theirs
 */
export function unmatched(ours, theirs) {
    /** @type {((each: Summary) => unknown)[]} */
    const owners = [({ selector }) => selector, ({ party, depth }) => [party, depth]];
    let [left, spare] = [ours.toReversed(), theirs];
    for (const ownerOf of owners) {
        const keyOf = (/** @type {Summary} */ each) => [ownerOf(each), each.name, each.value].join('\n');
        const groups = Map.groupBy(spare, keyOf);
        left = left.filter((each) => !groups.get(keyOf(each))?.pop());
        spare = [...groups.values()].flat();
    }
    return left.reverse();
}

/** @type {(declarations: Declaration[], users: Declaration[]) => Set<string>} Also through other variables. */
export function variablesUsedBy(declarations, users) {
    const namesIn = (/** @type {Declaration} */ { value }) => value.match(/(?<=var\(\s*)--[^\s,)]+/g) ?? [];
    const byName = Map.groupBy(declarations, ({ name }) => name);
    const used = new Set(users.flatMap(namesIn));
    for (const name of used) for (const inner of byName.get(name)?.flatMap(namesIn) ?? []) used.add(inner);
    return used;
}

/** @type {(text: string, origin: Span, line: number, column: number) => number} `text` starts at `origin`. */
export function offsetIn(text, origin, line, column) {
    const before = text.split('\n', line - origin.startLine);
    return before.length === 0 ? column - origin.startColumn : before.join('\n').length + 1 + column;
}

/** @type {(changes: {declaration: Declaration, text: string}[]) => string} The text of their one block. */
export function rewritten(changes) {
    const { cssText, range } = changes[0].declaration.block;
    const pieces = changes.map(({ declaration: { span }, text }) => ({
        start: offsetIn(cssText, range, span.startLine, span.startColumn),
        end: offsetIn(cssText, range, span.endLine, span.endColumn),
        text,
    }));
    return pieces
        .sort((a, b) => b.start - a.start)
        .reduce((whole, { start, end, text }) => whole.slice(0, start) + text + whole.slice(end), cssText);
}
