// Gathers how the page is drawn at its present width, for the passes look and phone.
import { scheduledWork } from '../collector/ask_hook.js';
import { nextFrame } from '../collector/motion.js';
import { ownDocuments, queryEach } from '../element.js';
import { JsonText } from '../text.js';
import { describeElements, flagElements, listElements, pageCorner, pageRect } from './elements.js';
import { findHits } from './hits.js';
import { fingerprintImages } from './images.js';
import { describeMedia, offersBothSchemes } from './media.js';
import { awaitAssets, findScrollRevealed, pauseAnimations, watchScriptedMotion } from './motion.js';
import { flagSwitched, readSheet, readSheets, styledClasses } from './sheets.js';
import { readSheetOnce } from './shortcuts/kept_sheets.js';
import { sharedStylings } from './shortcuts/shared_styles.js';
import { StyleTable } from './styles.js';
import { toneOfPage } from './tone.js';
/** @import { Drawing, Drawn } from './elements.js' */

/**
 * @typedef {object} LookSettings
 * @property {string[]} properties The CSS properties to read.
 * @property {number} inlineCount
 * @property {number} maxElements
 * @property {string[]} masks
 * @property {boolean} withPixels
 * @property {boolean} fromTop Whether a page that has been scrolled is to be put back first.
 * @property {boolean} mayWait False where a sandbox keeps timers from firing.
 * @property {boolean} shortcuts
 */

/**
 * Scrolling an element into view also moves boxes that a visitor cannot scroll.
 * @param {Drawing} drawing
 */
function rewindLockedBoxes(drawing) {
    const locked = drawing.elements.filter((box) => box.scrollTop > 0 && getComputedStyle(box).overflowY === 'hidden');
    for (const box of locked) box.scrollTo({ top: 0, behavior: 'instant' });
}

function describeWindow() {
    const root = document.scrollingElement ?? document.documentElement;
    /** @param {string} name */
    const meta = (name) =>
        [...document.querySelectorAll(`meta[name=${name} i]`)].map((tag) => tag.getAttribute('content')).join();
    const { colorScheme } = getComputedStyle(document.documentElement);
    return {
        window: pageRect(new DOMRect(0, 0, root.clientWidth, innerHeight)),
        scroll: [root.scrollWidth - root.clientWidth, root.scrollHeight - root.clientHeight],
        direction: getComputedStyle(document.body ?? root).direction,
        viewportTag: meta('viewport'),
        colorScheme: colorScheme === 'normal' ? meta('color-scheme') : colorScheme,
        tone: toneOfPage(),
    };
}

/** A message of the protocol has a limit, and its reader needs several times its size. */
const MAX_PART_CHARS = 1e6;
const MAX_PART_ITEMS = 4000;

/** @type {Generator<object, void>} What is left to send of the last measurement. */
let lookParts;

/**
 * The measurement in parts, of which the last has `rest`. An element names its style, so the styles go first.
 * @param {string[][]} styles
 * @param {Drawn[]} elements
 * @param {object} rest
 */
function* inParts(styles, elements, rest) {
    const total = styles.length + elements.length;
    for (let from = 0, size = MAX_PART_ITEMS; from < total;) {
        const [first, end] = [from, from + size].map((at) => Math.max(0, at - styles.length));
        const part = new JsonText({
            styles: styles.slice(from, from + size),
            elements: elements.slice(first, end),
            rest: from + size >= total ? rest : undefined,
        });
        if (part.text.length > MAX_PART_CHARS && size > 1) {
            size = Math.floor(size / 2);
        } else {
            yield part;
            from += size;
        }
    }
}

export const nextLookPart = () => lookParts.next().value;

/** @param {LookSettings} settings */
export async function gatherLook(settings) {
    if (settings.fromTop && (scrollX !== 0 || scrollY !== 0)) {
        scrollTo({ left: 0, top: 0, behavior: 'instant' });
        if (settings.mayWait) await nextFrame();
        return { wasScrolled: true };
    }
    const { short, long, abandoned } = scheduledWork();
    // Frames are dear, and a page that has scheduled nothing moves nothing.
    const mayMove = !settings.shortcuts || short + long + abandoned > 0;
    const scripted = settings.mayWait && mayMove ? await watchScriptedMotion() : [];
    if (settings.mayWait) await awaitAssets();
    const drawing = listElements(settings.maxElements);
    if (!drawing) return { isTooLarge: true };

    rewindLockedBoxes(drawing);
    const roots = [...ownDocuments(), ...drawing.elements.flatMap((element) => element.shadowRoot ?? [])];
    const animations = pauseAnimations(roots);
    const styles = new StyleTable(settings.properties, settings.inlineCount);
    Object.assign(pageCorner, { x: scrollX, y: scrollY });
    const viewport = describeWindow();
    const bySource = readSheets(roots, settings.shortcuts ? readSheetOnce : readSheet);
    const sheets = [...bySource.values()];
    const shared = settings.shortcuts && roots.length === 1 ? sharedStylings(drawing, sheets, styles) : [];
    describeElements(drawing, styles, shared);
    findHits(drawing);
    animations.resume();

    for (const root of roots) flagSwitched(root, bySource, drawing);
    if (settings.withPixels) fingerprintImages(drawing);
    for (const mask of settings.masks) flagElements(drawing, queryEach(roots, mask), 'masked');
    const revealed = settings.mayWait ? await findScrollRevealed(drawing, styles) : [];
    flagElements(drawing, [...scripted, ...animations.moving, ...revealed], 'unsettled');
    const unreadSheets = sheets.reduce((sum, { unread }) => sum + unread, 0);
    const classes = styledClasses(sheets, drawing);
    const media = describeMedia(sheets, viewport.colorScheme);
    if (offersBothSchemes(viewport.colorScheme) && matchMedia('(prefers-color-scheme: dark)').matches)
        viewport.colorScheme = 'dark';
    const rest = { ...viewport, ...media, styledClasses: classes, unreadSheets, clipped: [...drawing.clipped] };
    lookParts = inParts(styles.rows, drawing.drawn, rest);
    return nextLookPart();
}
