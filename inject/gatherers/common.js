// What gatherers share.
import { selectorOf, tidy } from '../element.js';
/** @import { Scan } from '../collector/scan.js' */
/** @import { ContentArea } from './content.js' */

/**
 * @typedef {object} Gathering What every gatherer is given.
 * @property {Scan} scan
 * @property {ContentArea} area
 * @property {string | null} content The user's selector for the content area.
 * @property {string[]} barred The selectors of --no-press.
 * @property {boolean} namesLinks Whether what a link is called may say that it acts.
 * @property {boolean} mayWait False where a sandbox keeps timers from firing.
 * @property {<T>(noun: string, items: T[], limit: number) => T[]} limited Cuts a list, and has the report say so.
 * @property {(noun: string, items: Placed[], limit?: number) => object[]} located
 *     Each text once, with its element's selector: a list of ScElement.
 *
 * @typedef {{text: string, element: Element}} Placed A text, and the element that it is from.
 * @typedef {(gathering: Gathering) => unknown} Gatherer
 */

export const MAX_LISTED = 200;
export const MAX_URL_CHARS = 8000;

/** @type {(reference: string | null, writtenIn?: Node) => string | null} One that is not valid is given as it is written. */
export const resolveUrl = (reference, writtenIn = document) =>
    reference?.trim()
        ? (URL.parse(reference, writtenIn.baseURI)?.href.slice(0, MAX_URL_CHARS) ?? tidy(reference))
        : null;

/** @type {(scan: Scan, ...tags: string[]) => Element[]} */
export const elementsOf = (scan, ...tags) =>
    scan.found.filter(({ tag }) => tags.includes(tag)).map(({ element }) => element);

/** @type {(placed: Placed) => {text: string, selector: string}} */
export const withSelector = ({ text, element }) => ({ text, selector: selectorOf(element) });
