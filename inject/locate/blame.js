// Finds the declaration behind a finding: it undoes those that differ from the other site's, one by one, and measures
// the page. Only the protocol can read and edit every stylesheet, so the search yields its requests to the C side.
import { finishAnimations } from '../collector/motion.js';
import { findBySelector, rootsIn } from '../element.js';
import { listRules } from '../look/sheets.js';
import { listDeclarations, rewritten, summaryOf, unmatched, variablesUsedBy } from './cascade.js';
import { SYMPTOMS } from './symptoms.js';
import { viteFileOf } from './vite.js';
/** @import { Declaration, Matched, Span, Summary } from './cascade.js' */
/** @import { Complaint, Measure, Symptom } from './symptoms.js' */

/**
 * @typedef {object} Culprit
 * @property {string} sheet The protocol's id.
 * @property {string} property
 * @property {string} value
 * @property {Span} span
 * @property {Span} [ruleSpan]
 * @property {string} [file] That a dev server made the sheet from.
 * @property {boolean} [isVerbatim] The declaration has the same position there.
 *
 * @typedef {object} Testimony What one site says. The reference speaks first, then the preview, then maybe the reference again.
 * @property {Measure} measure
 * @property {Summary[]} declarations
 * @property {Culprit} [culprit]
 * @property {Summary[]} [lost] If the preview has no new declaration to blame: the reference's that it no longer has.
 *
 * @typedef {{complaint: Complaint, isReference: boolean, other: Testimony | null}} Question
 * @typedef {{styleSheetId: string, range: Span, text: string}} Edit
 * @typedef {{wantsStyles: true} | {edits: Edit[]}} Request
 * @typedef {{measure: () => Measure, start: Measure, goal: Measure, replaced: Summary[]}} Experiment
 */
/**
 * @template T
 * @typedef {AsyncGenerator<Request, T, any>} Search
 */

const MAX_TRIALS = 30;

/** @type {Search<Testimony | null>} */
let search;
/** @type {Element} */
let wanted;

/** @type {(declarations: Declaration[], experiment: Experiment) => Search<Measure>} Gives each the other site's value, or switches it off. */
async function* measureWithout(declarations, { measure, replaced }) {
    const changes = declarations.map((declaration) => {
        const { name, party, depth, selector } = declaration;
        const earlier = replaced.filter((each) => each.name === name && each.party === party && each.depth === depth);
        const value = (earlier.find((each) => each.selector === selector) ?? earlier[0])?.value;
        return { declaration, text: value === undefined ? '' : `${name}:${value};` };
    });
    // From the end, since an edit moves what follows it.
    const blocks = [...Map.groupBy(changes, ({ declaration }) => declaration.block).entries()].sort(
        ([a], [b]) => b.range.startLine - a.range.startLine || b.range.startColumn - a.range.startColumn,
    );
    /** @type {Edit[]} */
    const restoring = [];
    for (const [{ styleSheetId, range, cssText }, own] of blocks) {
        const edited = yield { edits: [{ styleSheetId, range, text: rewritten(own) }] };
        if (edited) restoring.unshift({ styleSheetId, range: edited.styles[0].range, text: cssText });
    }
    const result = measure();
    for (const edit of restoring) yield { edits: [edit] };
    return result;
}

/** @type {(suspects: Declaration[]) => Declaration[][]} What to undo together. The first of each would get the blame. */
function trialsOf(suspects) {
    /** @type {(one: Declaration) => Declaration[]} A weaker one that says the same would only take its place. */
    const withEchoes = (one) =>
        suspects.filter(({ name, value, party, depth }) =>
            [name === one.name, value === one.value, party === one.party, depth === one.depth].every(Boolean),
        );
    const singles = suspects.map(withEchoes).filter(([first], at) => first === suspects[at]);
    const rules = [...Map.groupBy(suspects, ({ block }) => block).values()].filter(({ length }) => length > 1);
    return [...singles.slice(0, MAX_TRIALS), ...rules.slice(0, MAX_TRIALS / 3)];
}

/** @type {(suspects: Declaration[], experiment: Experiment) => Search<Declaration | undefined>} */
async function* convict(suspects, experiment) {
    const { start, goal } = experiment;
    let partial;
    for (const trial of trialsOf(suspects)) {
        const result = yield* measureWithout(trial, experiment);
        if (result === goal) return trial[0];
        const isNearer = typeof result === 'string' || Math.abs(result - +goal) < Math.abs(+start - +goal);
        if (result !== start && isNearer) partial ??= trial[0];
    }
    return partial;
}

/**
 * Puts the usual properties first, and then the variables that they use.
 * @type {(suspects: Declaration[], all: Declaration[], complaint: Complaint) => {usual: Declaration[], others: Declaration[]}}
 */
function sorted(suspects, all, { symptom, property }) {
    const patterns = SYMPTOMS[symptom].usual(property).map((pattern) => new RegExp(`^(${pattern})$`, 'i'));
    const rankOf = (/** @type {Declaration} */ { name }) => patterns.findIndex((pattern) => pattern.test(name));
    const isUsual = (/** @type {Declaration} */ each) => rankOf(each) >= 0;
    const variables = variablesUsedBy(all, all.filter(isUsual));
    const usual = suspects.filter(isUsual).sort((a, b) => a.depth - b.depth || rankOf(a) - rankOf(b));
    return {
        usual: [...usual, ...suspects.filter(({ name }) => variables.has(name))],
        others: suspects.filter((each) => !isUsual(each) && !each.name.startsWith('--')),
    };
}

/** @type {(declarations: Summary[]) => Summary[]} Where the rule is still there, it is the markup that has changed. */
function goneFromSheets(declarations) {
    const sheets = rootsIn().flatMap((root) => [...root.styleSheets, ...root.adoptedStyleSheets]);
    const rules = Map.groupBy(
        sheets.flatMap((sheet) => listRules(sheet).rules),
        (rule) => rule.selectorText,
    );
    const scratch = document.createElement('i').style;
    return declarations.filter(({ selector, name, value }) => {
        scratch.cssText = `${name}:${value}`;
        return !rules
            .get(selector)
            ?.some(({ style }) => style.getPropertyValue(name) === scratch.getPropertyValue(name));
    });
}

/** @type {(declaration: Declaration | undefined) => Promise<Culprit | undefined>} */
async function describe(declaration) {
    if (!declaration) return undefined;
    const { block, name, value, span, ruleSpan } = declaration;
    return { sheet: block.styleSheetId, property: name, value, span, ruleSpan, ...(await viteFileOf(declaration)) };
}

/** @type {(all: Declaration[], question: Question, experiment: Experiment) => Search<Partial<Testimony>>} */
async function* blame(all, { complaint, isReference, other }, experiment) {
    /** @type {Symptom} */
    const { isDirect, isInherited } = SYMPTOMS[complaint.symptom];
    const { usual: winners } = sorted(
        all.filter(({ depth }) => depth === 0 || isInherited),
        all,
        complaint,
    );
    if (!other) return { culprit: await describe(yield* convict(winners, experiment)) };

    const theirs = unmatched(other.declarations, all);
    const isLost = (/** @type {Summary} */ each) => unmatched([each], other.lost ?? []).length === 0;
    const differing = unmatched(all, other.declarations).filter((each) => !isReference || isLost(each));
    const { usual, others } = sorted(differing, all, complaint);
    const suspects = complaint.symptom === 'unstyled' && !isReference ? [] : [...usual, ...others];
    const culprit = yield* convict(suspects, { ...experiment, replaced: theirs });
    if (culprit || isReference) return { culprit: await describe(culprit) };
    // An ancestor's font size bears on a heading's, although the browser's own rule for its new tag wins.
    const direct = winners.filter(
        ({ name, depth }) =>
            isDirect && !name.startsWith('--') && (depth === 0 || typeof experiment.start === 'number'),
    );
    const winner = yield* convict(direct, experiment);
    return { culprit: await describe(winner), lost: goneFromSheets(theirs) };
}

/** @type {(question: Question) => Search<Testimony | null>} */
async function* investigate(question) {
    const { complaint, isReference, other } = question;
    const selectors = (isReference ? complaint.referenceSelectors : complaint.selectors) ?? [];
    const [element, party = element] = selectors.map((selector) =>
        selector ? findBySelector(selector)[0] : undefined,
    );
    if (!element || !party) return null;
    /** @type {Matched[]} */
    const matched = [];
    for (wanted of new Set([element, party])) matched.push(yield { wantsStyles: true });
    if (matched.includes(/** @type {never} */ (null))) return null;
    const all = listDeclarations(matched);
    const measure = () => {
        finishAnimations();
        return SYMPTOMS[complaint.symptom].measure(element, party, complaint.property);
    };
    const testimony = { measure: measure(), declarations: all.map(summaryOf) };
    if (isReference && !other) return testimony;
    const experiment = { measure, start: testimony.measure, goal: other?.measure ?? 0, replaced: [] };
    // A fault that this load does not show cannot be traced.
    const isShown = typeof experiment.start === 'string' ? other !== null : isReference || experiment.start > 0;
    if (!isShown || experiment.start === experiment.goal) return null;
    return { ...testimony, ...(yield* blame(all, question, experiment)) };
}

/** @type {(reply: unknown) => Promise<Request | {testimony: Testimony | null}>} Takes null for a request that failed. */
export async function continueBlaming(reply) {
    const step = await search.next(reply);
    return step.done ? { testimony: step.value } : step.value;
}

/** @param {Question} question */
export function startBlaming(question) {
    search = investigate(question);
    return continueBlaming(null);
}

/** The one whose styles the search has asked for. */
export const elementToBlame = () => wanted;
