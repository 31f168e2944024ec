// Finds the screens on which a page may look otherwise: its breakpoints, and whether it has a dark mode.
import { askHook } from '../collector/ask_hook.js';
/** @import { Sheet } from './sheets.js' */

const MAX_BREAKPOINTS = 100;
/** In a media query, em and rem go by the browser's font size, whatever the page sets. */
const EM_PX = 16;
const LENGTH = String.raw`calc\((?:[^()]|\([^()]*\))*\)|[\d.]+[a-z]+`;
const WIDTH_THEN_LENGTH = new RegExp(String.raw`(min-width:|max-width:|(?<!-)width [<>]=?) (${LENGTH})`, 'g');
const LENGTH_THEN_WIDTH = new RegExp(String.raw`(${LENGTH}) ([<>]=? width)`, 'g');
/** With these, the length itself still belongs to the narrower range. */
const ENDS_A_RANGE = new Set(['max-width:', 'width <=', 'width >', '>= width', '< width']);

/** @type {(comparison: string, length: string) => number[]} The first width of the wider range. */
function breakpointAt(comparison, length) {
    try {
        const inPixels = length.replace(/([\d.]+)r?em/g, (_, ems) => `${ems * EM_PX}px`);
        const { value } = CSSNumericValue.parse(inPixels).to('px');
        return [ENDS_A_RANGE.has(comparison) ? Math.floor(value) + 1 : Math.ceil(value)];
    } catch {
        return []; // A unit that depends on the window or the font.
    }
}

/** @type {(query: string) => number[]} Of a query as the browser writes it. */
const breakpointsOf = (query) => [
    ...[...query.matchAll(WIDTH_THEN_LENGTH)].flatMap((match) => breakpointAt(match[1], match[2])),
    ...[...query.matchAll(LENGTH_THEN_WIDTH)].flatMap((match) => breakpointAt(match[2], match[1])),
];

/** @type {(scheme: string) => boolean} Whether this value of color-scheme leaves the choice to the visitor. */
export const offersBothSchemes = (scheme) => /light/.test(scheme) && /dark/.test(scheme);

/**
 * From the queries of its stylesheets, and those that its scripts have asked.
 * @type {(sheets: Sheet[], colorScheme: string) => {breakpoints: number[], hasDarkMode: boolean}}
 */
export function describeMedia(sheets, colorScheme) {
    const lists = new Set([...sheets.flatMap(({ media }) => media), ...(askHook('media') ?? [])]);
    const queries = [...lists].flatMap((list) => list.split(', ')).filter((query) => !/^(only )?print/.test(query));
    return {
        breakpoints: [...new Set(queries.flatMap(breakpointsOf))].slice(0, MAX_BREAKPOINTS),
        hasDarkMode: offersBothSchemes(colorScheme) || queries.some((query) => query.includes('prefers-color-scheme')),
    };
}
