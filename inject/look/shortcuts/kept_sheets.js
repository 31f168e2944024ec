// A linked stylesheet is read once a page, and not again at each width and after each press. Scripts write to the others.
import { readSheet } from '../sheets.js';
/** @import { Sheet } from '../sheets.js' */

/** @type {WeakMap<CSSStyleSheet, {sheet: Sheet, length: number}>} */
const keptSheets = new WeakMap();

/** @type {typeof readSheet} */
export function readSheetOnce(source) {
    const kept = keptSheets.get(source);
    if (kept && kept.length === source.cssRules.length) return kept.sheet;
    const sheet = readSheet(source);
    if (source.href && sheet.unread === 0) keptSheets.set(source, { sheet, length: source.cssRules.length });
    return sheet;
}
