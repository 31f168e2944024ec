// Matches text against model/words.json. Import each meaning from there by name, so that only those reach a page.

/** @typedef {string | string[] | Record<string, string | string[]>} Words A meaning, or one of its languages. */

// The scripts that have capitals are those in which a word never runs into its neighbours.
const LETTER = '[\\p{Lu}\\p{Ll}]';
const WORD_EDGE = `(?!(?<=${LETTER})${LETTER})`;

/** @type {Record<string, string>} What the signs of docs/words.md mean. model/words.c has the same table. */
const NOTATION = {
    ', ': '|',
    ' … ': '( \\S+){1,8} ',
    ' ': '[ ,_-]{0,2}',
    '/': '|',
    ')': ')?',
    '[': '(',
    ']': ')',
    '*': `${LETTER}*`,
    "'": '.',
};

/** @type {(words: Words) => string} A pattern for any of the words, also as a part of a longer one. */
export const part = (words) =>
    typeof words === 'string'
        ? words.replace(/, | … |./gu, (sign) => NOTATION[sign] ?? sign)
        : `(${Object.values(words).map(part).join('|')})`;

/** @type {(...meanings: Words[]) => string} A pattern for a whole word with any of the meanings. */
export const word = (...meanings) => `${WORD_EDGE}(${meanings.map(part).join('|')})${WORD_EDGE}`;

/**
 * An expression that ignores case, and is built on first use, since most documents need none.
 * @type {(source: () => string) => {test: (text: string) => boolean}}
 */
export function pattern(source) {
    /** @type {RegExp | undefined} */
    let compiled;
    return { test: (text) => (compiled ??= new RegExp(source(), 'iu')).test(text) };
}
