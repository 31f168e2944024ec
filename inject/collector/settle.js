// Waits for the work that the page has scheduled, and says whether it looks finished. The network is watched from C.
import {
    DRAWING_TAGS,
    isVisible,
    ownDocuments,
    ownTexts,
    queryAll,
    sampleMarks,
    someShown,
    tidy,
    windowOf,
} from '../element.js';
import { pattern, word } from '../words.js';
import { scheduledWork } from './ask_hook.js';
import { AROUND_CONTENT, isDrawn, isLarge, readEmptyArea } from './drawn.js';
import { FRAME_WAIT_MS, nextFrame, nextTurn, sleep } from './motion.js';
import { findOverlay } from './overlay.js';
import { hasLeftUnseen, scrollTargets } from './scroll.js';
import { loadLazyElementsNow } from './shortcuts/lazy_elements.js';
import { BUSY_NAME, MARKED_BUSY, isLoadingView, readView } from './view.js';
import { loading as loadingWords } from '../../model/words.json';

// English only: in other languages, ordinary texts start with such a word too.
const ASKS_TO_WAIT = pattern(() => `^${word(loadingWords.en)}|(…|\\.\\.\\.)$`);
const SPARSE_CHARS = 40;
const SPARSE_CHARS_WITH_SPINNER = 200;
const FRAME_POLL_MS = 100;
const MAX_REFRESH_DELAY_S = 5;
const AROUND_CONTENT_TAGS = new Set(['aside', 'footer', 'header', 'nav']);
const NAMED_BUSY = '[class*=spin i], [class*=skeleton i], [class*=load i], [id*=load i], [id*=spin i]';

let observersGivenAFrame = 0;

/** @type {(until: number) => Promise<void>} */
async function scheduledWorkEnds(until) {
    const busy = ownDocuments().filter((page) => scheduledWork([page]).short > 0);
    const idle = new Promise((resolve) => {
        for (const page of busy) windowOf(page).addEventListener('sitecheck-idle', resolve, { once: true });
    });
    // A frame that goes takes its work with it, and says nothing.
    const longestMs = busy.every((page) => page === document) ? Infinity : FRAME_POLL_MS;
    await Promise.race([idle, sleep(Math.min(until - performance.now(), longestMs))]);
    await nextTurn();
}

/**
 * Changes when the page draws something that matters. The whole DOM would keep changing on a page with a clock.
 * @param {Document} page
 */
function drawingSignature(page) {
    const { links, images, head, title } = page;
    const heading = page.querySelector('h1')?.textContent;
    return [links.length, images.length, head?.childElementCount, title, heading].join();
}

/** While one runs, the browser styles and paints the page sixty times a second. */
function finishTransitions() {
    for (const animation of document.getAnimations())
        if (animation instanceof CSSTransition && animation.playbackRate > 0) animation.finish();
}

/** @type {(until: number, endsTransitions: boolean) => Promise<boolean>} */
async function becomesQuiet(until, endsTransitions) {
    let previous = '';
    for (let stableTurns = 0; stableTurns < 2;) {
        const work = scheduledWork();
        const signature = `${work.activity} ${ownDocuments().map(drawingSignature)}`;
        const needsFrame = work.observers > observersGivenAFrame;
        observersGivenAFrame = work.observers;
        stableTurns = signature === previous && work.short === 0 && !needsFrame ? stableTurns + 1 : 0;
        previous = signature;
        if (endsTransitions && work.short > 0) finishTransitions();
        if (needsFrame) await nextFrame();
        else if (work.short > 0 && performance.now() > until) return false;
        else if (stableTurns < 2) await (work.short > 0 ? scheduledWorkEnds(until) : nextTurn());
        if (performance.now() > until + FRAME_WAIT_MS) return stableTurns > 0;
    }
    return true;
}

/** The start of the content's text, or null if a large picture shows that the page is drawn. */
function openingText(page = document) {
    let text = '';
    let hasPicture = false;
    someShown(page.querySelector('main, [role=main]') ?? page.documentElement, (element, tag) => {
        if (AROUND_CONTENT_TAGS.has(tag)) return null;
        if (DRAWING_TAGS.has(tag)) hasPicture ||= isLarge(element);
        for (const { data } of ownTexts(element)) text += tidy(data);
        return hasPicture || text.length >= SPARSE_CHARS_WITH_SPINNER;
    });
    return hasPicture ? null : text;
}

function showsSpinner(page = document) {
    const nameOf = (/** @type {Element} */ element) => `${element.getAttribute('class')} ${element.getAttribute('id')}`;
    // In a header, such a name is mostly that of a button which reloads.
    const isSpinner = (/** @type {Element} */ element) =>
        BUSY_NAME.test(nameOf(element)) && !element.closest(AROUND_CONTENT);
    const named = [...page.querySelectorAll(NAMED_BUSY)].filter(isSpinner);
    return [...page.querySelectorAll(MARKED_BUSY), ...named].some(isVisible);
}

/** `sparse`: the page shows next to nothing. `loading`: it shows nothing, or a sign that more will come. */
function readProgress() {
    // Whatever would be reported as blank or stuck is waited for, also where there is text that cannot be seen yet.
    const isEmpty = () => !isDrawn() || isLoadingView(readView()) || readEmptyArea() === 'framed';
    if (document.scripts.length > 0 && isEmpty() && !findOverlay()) return { sparse: true, loading: true };
    const text = openingText();
    if (text === null || text.length >= SPARSE_CHARS_WITH_SPINNER || findOverlay())
        return { sparse: false, loading: false };
    const saysSo = text.length < SPARSE_CHARS && ASKS_TO_WAIT.test(text);
    const loading = document.scripts.length > 0 && (saysSo || showsSpinner());
    return { sparse: loading || text.length < SPARSE_CHARS, loading };
}

/** @type {(page: Document) => boolean} Whether a frame's document shows next to nothing, or a spinner, with a timer running. */
const awaitsTimer = (page) =>
    scheduledWork([page]).long > 0 && ((openingText(page)?.length ?? Infinity) < SPARSE_CHARS || showsSpinner(page));

function refreshIsDue() {
    const content = document.querySelector('meta[http-equiv=refresh i]')?.getAttribute('content') ?? '';
    const delay = parseFloat(content);
    return delay <= (/[;,]\s*\S/.test(content) ? MAX_REFRESH_DELAY_S : 1);
}

/** @param {{patienceMs: number, waitFor: string | null, scrolled: boolean, hadInput: boolean, shortcuts: boolean}} options */
export async function settle({ patienceMs, waitFor, scrolled, hadInput, shortcuts }) {
    const until = performance.now() + patienceMs;
    sampleMarks(shortcuts);
    // What an action shows may depend on when a transition ends.
    const endsTransitions = shortcuts && !hadInput;
    let quiet = await becomesQuiet(until, endsTransitions);
    if (shortcuts && loadLazyElementsNow()) quiet = await becomesQuiet(until, endsTransitions);
    // Fonts and CSS images are only requested once there is a layout.
    document.documentElement.getBoundingClientRect();
    const { sparse, loading } = readProgress();
    const targets = scrolled ? null : scrollTargets(shortcuts);
    const work = scheduledWork();
    return {
        quiet,
        cutShort: work.abandoned > 0 || hasLeftUnseen,
        sparse,
        loading,
        expectsMore:
            refreshIsDue() ||
            (work.long > 0 && (sparse || showsSpinner() || ownDocuments().slice(1).some(awaitsTimer))),
        waiting: waitFor !== null && !findOverlay() && queryAll(document, waitFor).length === 0,
        reading: loading || (sparse && work.short > 0),
        scrollable: targets !== null && targets.boxes.length + targets.observed.length > 0,
    };
}
