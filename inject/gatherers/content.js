// Finds the content area, and describes what it shows.
import { askHook } from '../collector/ask_hook.js';
import { isDrawn } from '../collector/drawn.js';
import { readEmptyArea } from '../collector/empty_area.js';
import { isLoadingView, readView, requestAnsweredBy } from '../collector/view.js';
/** @import { Area, Block, Scan } from '../collector/scan.js' */
/** @import { Gatherer } from './common.js' */

/** @typedef {Area & {selector: string}} ContentArea */

export const CONTENT_AREAS = ['main', '[role=main]', 'article', '.content'];
const FAIR_SHARE = 0.25;
const KEPT_TEXT_CHARS = 4000;

/** @type {(scan: Scan, area: Area) => Block[]} */
export const blocksOf = (scan, area) =>
    scan.blocks.slice(area.start, area.end).filter((block) => !block.place.navigation);

/** @type {(scan: Scan, selector: string | null) => ContentArea} */
export function findContentArea(scan, selector) {
    const before = [0];
    for (const block of scan.blocks)
        before.push(before[before.length - 1] + (block.place.navigation ? 0 : block.text.trim().length));
    const size = (/** @type {Area} */ area) => before[area.end] - before[area.start];
    const whole = { element: document.body ?? document.documentElement, start: 0, end: scan.blocks.length };
    for (const candidate of selector === null ? CONTENT_AREAS : [selector, ...CONTENT_AREAS]) {
        const [largest] = scan.areas
            .filter((area) => area.element.matches(candidate))
            .sort((a, b) => size(b) - size(a));
        if (largest && (candidate === selector || size(largest) >= FAIR_SHARE * size(whole)))
            return { ...largest, selector: candidate };
    }
    return { ...whole, selector: 'body' };
}

/**
 * A form that takes a password twice, or a new one and no name, sets it and signs nobody in.
 * @type {(fields: HTMLInputElement[]) => boolean}
 */
const asksPassword = (fields) =>
    fields
        .filter(({ type }) => type === 'password')
        .some((field) => {
            const others = fields.filter((other) => other !== field && other.form === field.form);
            const isNew = /(?<![a-z])new/i.test(`${field.autocomplete} ${field.name} ${field.id}`);
            const hasName = others.some(({ type }) => type === 'text' || type === 'email');
            // Without forms, a sign-in and a sign-up cannot be told apart.
            const repeats = others.some(({ type }) => type === 'password') && (field.form !== null || !hasName);
            return !repeats && (hasName || !isNew);
        });

/** @type {Gatherer} */
export const content = ({ scan, area, content }) => {
    const blocks = blocksOf(scan, area);
    const text = blocks
        .map((block) => block.text)
        .join(' ')
        .replace(/\s+/g, ' ')
        .trim();
    const half = KEPT_TEXT_CHARS / 2;
    const fields = scan.found.flatMap(({ element, place }) =>
        place.shown && element instanceof HTMLInputElement ? [element] : [],
    );
    return {
        drawn: isDrawn(),
        text: text.length > KEPT_TEXT_CHARS ? text.slice(0, half) + text.slice(-half) : text,
        length: text.length,
        structures: blocks.filter((block) => block.kind !== 'text').length,
        matched: area.selector === content,
        asksPassword: asksPassword(fields),
    };
};

/** @type {Gatherer} For telling a working page from a spinner or an error message. */
export const view = ({ area, content }) => {
    const view = readView(
        area.selector === 'body' || (area.selector !== content && area.element.closest('main'))
            ? undefined
            : area.element,
    );
    return {
        lines: view.full
            ? null
            : view.lines
                  .filter(({ kind }) => kind !== 'control')
                  .map(({ text }) => text)
                  .join('\n'),
        prose: view.prose,
        controls: view.controls,
        fields: view.fields.length,
        loading: isLoadingView(view),
        vacancy: readEmptyArea(area.selector === content ? area.element : undefined),
        answers: requestAnsweredBy(view),
        routing: askHook('routing'),
    };
};
