// Finds a dev server's error overlay, or a framework's crash screen.
import { UNDRAWN, documentIn, hasSize, isShown, tidy } from '../element.js';

const MAX_OVERLAY_CHARS = 1500;
const OVERLAY_FRAMES =
    'iframe#webpack-dev-server-client-overlay, iframe#rspack-dev-server-client-overlay, iframe#react-refresh-overlay';
// Blazor, Parcel and Streamlit.
const CRASH_BARS = '#blazor-error-ui, #__parcel__error__overlay__, [data-testid=stException]';
const CRASH_HEADING =
    /^(Application error: a (client|server)-side exception|Unexpected Application Error!|Application Error!?$|Unhandled Thrown (Error|Response)!|Uncaught Client Exception$|This page crashed\.?$|This page couldn.t load$)/;

/** @type {(root: ParentNode, selectors: string[]) => string} */
function overlayText(root, selectors) {
    const parts = selectors.map((selector) => root.querySelector(selector)).filter((part) => part !== null);
    const shown = parts.length > 0 ? parts : [...root.children].filter((child) => !UNDRAWN.has(child.localName));
    // A frame's elements are no instances of this window's classes.
    const lines = shown.map((part) => /** @type {HTMLElement} */ (part).innerText?.trim());
    return lines.join('\n').trim().slice(0, MAX_OVERLAY_CHARS);
}

function crashScreenText() {
    const bars = [...document.querySelectorAll(CRASH_BARS)];
    const bar = bars.find((part) => isShown(part) && hasSize(part.firstElementChild ?? part));
    if (bar instanceof HTMLElement) return bar.innerText.trim();
    const headings = [...document.querySelectorAll('h1, h2')].slice(0, 3);
    const heading = headings.find((candidate) => CRASH_HEADING.test(tidy(candidate.textContent)) && isShown(candidate));
    const text = heading?.parentElement?.innerText.trim() ?? '';
    // An article may have such a heading, and React Router shows its screen for an unknown route too.
    const isArticle = heading?.closest('article') || heading?.parentElement?.querySelector('h2 ~ h2, h1 ~ h2 ~ p');
    return heading && !isArticle && !/^404 /m.test(text) ? text : null;
}

export function findOverlay() {
    const vite = document.getElementsByTagName('vite-error-overlay')[0]?.shadowRoot;
    if (vite) return { kind: 'vite', text: overlayText(vite, ['.message, #message-content', '.file', '.frame']) };

    const rsbuild = document.getElementsByTagName('rsbuild-error-overlay')[0]?.shadowRoot;
    if (rsbuild) return { kind: 'webpack', text: overlayText(rsbuild, ['.content']) };

    // Next.js always has this element in development; only the dialog in it is an error.
    for (const portal of document.getElementsByTagName('nextjs-portal')) {
        const dialog = portal.shadowRoot?.querySelector('[data-nextjs-dialog]');
        const parts = ['#nextjs__container_errors_desc', '[data-nextjs-terminal]', '[data-nextjs-codeframe]'];
        if (dialog && isShown(dialog)) return { kind: 'next', text: overlayText(dialog, parts) };
    }

    const frame = document.querySelector(OVERLAY_FRAMES);
    const body = frame && isShown(frame) ? documentIn(frame)?.body : undefined;
    if (body) return { kind: 'webpack', text: overlayText(body, []) };
    const text = crashScreenText();
    return text === null ? null : { kind: 'crash', text: text.slice(0, MAX_OVERLAY_CHARS) };
}
