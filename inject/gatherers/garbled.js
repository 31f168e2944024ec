// Text that was decoded with another encoding than it was written in.
import { keptForThisTurn } from '../element/tree.js';
import { tidy } from '../text.js';
import { headTexts } from './leaks.js';
/** @import { Scan } from '../collector/scan.js' */
/** @import { Gatherer } from './common.js' */

const GARBLED_SAMPLE_CHARS = 30;
const UNREADABLE_SHARE = 1 / 3;
const MIN_UNREADABLE_CHARS = 20;
// What Latin letters, punctuation and emoji become in windows-1252, and no language writes. IRMÃ” and Spaß“ are words.
const SURELY_MISREAD = /^(Â[\u00a0-¿]|â[€‚„†ˆ‰”–—˜™šœž]|ðŸ|ï[»¿¸]|Ã[^”’…»–—™®\u00a0])/;
const LOST_BYTES = /(?<=\p{L})\ufffd+|\ufffd+(?=\p{L})|\ufffd{2,}|(?<=\s)\ufffd(?=\d)/gu;

/**
 * Matches what UTF-8's byte sequences look like in an encoding of one byte a character.
 * @type {(encoding: string) => RegExp | null}
 */
function misreadUtf8(encoding) {
    if (encoding === 'replacement') return null; // TextDecoder refuses it.
    const upper = new TextDecoder(encoding).decode(Uint8Array.from({ length: 128 }, (_, index) => 0x80 + index));
    if (upper.length !== 128 || upper[0x42] === '\ufffd') return null;
    const bytes = (/** @type {number} */ first, /** @type {number} */ last) =>
        `[${upper.slice(first - 0x80, last - 0x7f)}]`;
    const tail = bytes(0x80, 0xbf);
    return new RegExp(
        `(${bytes(0xc2, 0xdf)}${tail}|${bytes(0xe0, 0xef)}${tail}{2}|${bytes(0xf0, 0xf4)}${tail}{3})+`,
        'g',
    );
}

/**
 * Real words match by chance, but rarely several times in a row, or with a capital in their middle.
 * @type {(match: RegExpMatchArray, encoding: string) => boolean}
 */
function isBeyondChance({ 0: run, 1: last, index = 0, input = '' }, encoding) {
    const [before, after] = [input[index - 1] ?? '', input[index + run.length] ?? ''];
    if (/["“‘'(«„]/.test(before) && /["”’')»“]/.test(after)) return false;
    if (encoding !== 'windows-1252') return run.length >= 4 * last.length;
    return run !== last || SURELY_MISREAD.test(run) || (/^[Ã-È]/.test(run) && /[a-z]/.test(before));
}

/** @type {(texts: string[]) => RegExpMatchArray[]} */
function findMisread(texts) {
    const size = (/** @type {RegExpMatchArray[]} */ matches) => matches.reduce((sum, [run]) => sum + run.length, 0);
    const foreignChars = texts.reduce((sum, text) => sum + text.replace(/[ -~\s]+/g, '').length, 0);
    // Text may also have been misread once and then saved as UTF-8.
    const readings = [...new Set([document.characterSet.toLowerCase(), 'windows-1252', 'windows-1251'])].map(
        (encoding) => {
            const pattern = misreadUtf8(encoding);
            const matches = pattern ? texts.flatMap((text) => [...text.matchAll(pattern)]) : [];
            const sure = matches.filter((match) => isBeyondChance(match, encoding));
            const isThroughout =
                (sure.length > 0 || (matches.length > 2 && encoding === document.characterSet.toLowerCase())) &&
                size(matches) >= 0.8 * foreignChars;
            return isThroughout ? matches : sure;
        },
    );
    return [...readings, texts.flatMap((text) => [...text.matchAll(LOST_BYTES)])].sort((a, b) => size(b) - size(a))[0];
}

/** @type {(scan: Scan) => {samples: {text: string, element: Element}[], isUnreadable: boolean}} */
function readGarbling(scan) {
    const all = [...scan.blocks.map(({ prose, element }) => ({ text: prose, element })), ...headTexts()];
    const foreign = all.filter(({ text }) => /[^ -~\s]/.test(text));
    if (foreign.length === 0) return { samples: [], isUnreadable: false };
    // Read two bytes at a time, even the tags become text.
    if (
        document.characterSet.startsWith('UTF-16') &&
        !document.querySelector('head *, body *') &&
        !foreign[0].text.includes(' ')
    )
        return { samples: [{ ...foreign[0], text: tidy(foreign[0].text, GARBLED_SAMPLE_CHARS) }], isUnreadable: true };
    const matches = findMisread(foreign.map(({ text }) => text));
    const chars = matches.reduce((sum, [run]) => sum + run.length, 0);
    const samples = matches.slice(0, 1).map(({ input = '', index = 0 }) => ({
        text: tidy(
            input.slice(Math.max(input.lastIndexOf(' ', index) + 1, index - GARBLED_SAMPLE_CHARS / 2)),
            GARBLED_SAMPLE_CHARS,
        ),
        element: (foreign.find(({ text }) => text === input) ?? foreign[0]).element,
    }));
    const length = scan.blocks.reduce((sum, { prose }) => sum + (chars > 0 ? prose.replace(/\s+/g, '').length : 0), 0);
    return { samples, isUnreadable: chars >= MIN_UNREADABLE_CHARS && chars >= UNREADABLE_SHARE * length };
}

const garblingOf = keptForThisTurn(readGarbling);

/** @type {Gatherer} Some words. */
export const garbled = ({ scan, located }) =>
    located('garbled texts', garblingOf(scan).isUnreadable ? [] : garblingOf(scan).samples);

/** @type {Gatherer} Much of the page. */
export const unreadable = ({ scan, located }) =>
    located('garbled texts', garblingOf(scan).isUnreadable ? garblingOf(scan).samples : []);
