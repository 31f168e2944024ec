// Vite's dev server puts each stylesheet in a <style> that names its file, and by default gives it no map.
import { offsetIn } from './cascade.js';
/** @import { Declaration } from './cascade.js' */

const TIMEOUT_MS = 3000;
const START = { startLine: 0, startColumn: 0, endLine: 0, endColumn: 0 };

/** @type {(file: string) => Promise<string | null>} */
async function sourceOf(file) {
    const client = document.querySelector('script[src$="/@vite/client"]')?.getAttribute('src');
    if (!client) return null;
    try {
        const address = client.replace(/@vite\/client$/, () => `@fs${encodeURI(file)}?raw`);
        const answer = await fetch(address, { mode: 'same-origin', signal: AbortSignal.timeout(TIMEOUT_MS) });
        return JSON.parse(/^export default (".*")/.exec(await answer.text())?.[1] ?? '');
    } catch {
        return null;
    }
}

/** @type {(text: string, line: number) => string} That line, after the braces of those before it. Vite rewrites names and addresses. */
const outline = (text, line) =>
    text
        .split(/\r?\n/, line + 1)
        .map((each, at) => (at === line ? each : each.replace(/[^{}]/g, '')))
        .join('\n');

/**
 * The file that the declaration's sheet was made from, and whether nothing has moved it, as Sass or an import would.
 * @param {Declaration} declaration
 */
export async function viteFileOf({ block: { cssText, range }, span }) {
    const styles = [...document.querySelectorAll('style[data-vite-dev-id^="/"]')].filter(({ textContent }) =>
        textContent.startsWith(cssText, offsetIn(textContent, START, range.startLine, range.startColumn)),
    );
    if (styles.length !== 1) return {};
    const [file] = String(styles[0].getAttribute('data-vite-dev-id')).split('?');
    const source = await sourceOf(file);
    const served = styles[0].textContent;
    return { file, isVerbatim: source !== null && outline(source, span.startLine) === outline(served, span.startLine) };
}
