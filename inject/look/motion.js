// Waits until the page stands still before it is measured, and notes what keeps moving.
import { Scroller, finishAnimations, nextFrame, runningAnimations, sleep } from '../collector/motion.js';
import { ownDocuments, rectOf } from '../element.js';
import { kindOf, scrollToStop } from './hits.js';
/** @import { Drawing, Drawn } from './elements.js' */
/** @import { StyleTable } from './styles.js' */

const ASSETS_MS = 3000;
/** Scripts that reveal on scrolling commonly look ten times a second. */
const REVEAL_MS = 160;
const MAX_REVEALS = 24;
const MAX_FINISHES = 8;
const MAX_WATCHES = 3;
const WATCH_MS = 120;
const PAINT_ONLY = /^(background|box|border|outline|offset$|computedOffset|easing|composite)/;

/** Waits for fonts, and for the images that a new width has asked for. */
export async function awaitAssets() {
    const pages = ownDocuments();
    const loading = pages
        .flatMap((page) => [...page.images])
        .filter((image) => !image.complete && image.loading !== 'lazy');
    const loaded = loading.map(
        (image) => new Promise((resolve) => ['load', 'error'].forEach((type) => image.addEventListener(type, resolve))),
    );
    await Promise.race([Promise.all([...pages.map((page) => page.fonts.ready), ...loaded]), sleep(ASSETS_MS)]);
}

/** The elements whose inline style a script keeps changing. One that is set once, or soon at rest, is not moving. */
export async function watchScriptedMotion() {
    /** @type {Set<Element>} */
    const moving = new Set();
    const observer = new MutationObserver((records) => {
        for (const { target, oldValue } of records) {
            if (target instanceof Element && target.getAttribute('style') !== oldValue) moving.add(target);
        }
    });
    for (const page of ownDocuments())
        observer.observe(page, { subtree: true, attributeFilter: ['style'], attributeOldValue: true });
    for (let watch = 0; watch === 0 || (watch <= MAX_WATCHES && moving.size > 0); watch++) {
        moving.clear();
        if (watch > 0) await sleep(WATCH_MS);
        await nextFrame();
        await nextFrame();
    }
    observer.disconnect();
    return [...moving].filter((element) => element !== document.body && element !== document.documentElement);
}

/**
 * Ends the animations that have an end, and rewinds the others until `resume` is called.
 * @param {(Document | ShadowRoot)[]} roots
 */
export function pauseAnimations(roots) {
    /** @type {Element[]} */
    const moving = [];
    /** @type {[Animation, CSSNumberish | null][]} */
    const rewound = [];
    // An inherited value that has arrived starts the transitions of the elements inside.
    for (let times = 0; times < MAX_FINISHES && finishAnimations(roots); times++);
    for (const animation of runningAnimations(roots)) {
        const { effect } = animation;
        if (!(effect instanceof KeyframeEffect) || !effect.target) continue;
        const isTimed = animation.timeline instanceof DocumentTimeline;
        if (isTimed) {
            rewound.push([animation, animation.currentTime]);
            animation.currentTime = 0;
        }
        // A shimmering background moves nothing that is on it.
        const properties = effect.getKeyframes().flatMap(Object.keys);
        const isPaintOnly = properties.every((key) => PAINT_ONLY.test(key));
        if (!effect.pseudoElement && !(isPaintOnly && isTimed && effect.target.childElementCount > 0))
            moving.push(effect.target);
    }
    return { moving, resume: () => rewound.forEach(([animation, time]) => (animation.currentTime = time)) };
}

/**
 * The transparent elements out of view that show when they are scrolled to. One is tried for each kind.
 * @param {Drawing} drawing
 * @param {StyleTable} styles
 */
export async function findScrollRevealed(drawing, styles) {
    /** @param {Drawn | undefined} drawn */
    const isFaded = (drawn) =>
        drawn?.style !== undefined &&
        (Number(styles.value(drawn.style, 'opacity')) < 0.3 || styles.value(drawn.style, 'visibility') === 'hidden');
    const faded = [...drawing.drawn.keys()].filter((index) => {
        const { style, box = [], parent } = drawing.drawn[index];
        if (style === undefined || !isFaded(drawing.drawn[index]) || isFaded(drawing.drawn[parent])) return false;
        const isAway = box[3] > scrollY + innerHeight * 0.7 || box[1] < scrollY;
        const isSection = box[2] - box[0] > 32 && box[3] - box[1] > 12;
        return isAway && isSection && !/absolute|fixed/.test(styles.value(style, 'position'));
    });
    const scroller = new Scroller();
    const revealed = [];
    let stops = 0;
    for (const kind of Map.groupBy(faded, (index) => kindOf(drawing.drawn[index])).values()) {
        const element = drawing.elements[kind[0]];
        const style = getComputedStyle(element);
        const state = () => [element.getAnimations().length, style.opacity, style.visibility].join();
        const before = state();
        if (++stops <= MAX_REVEALS) {
            scrollToStop(scroller, drawing, kind[0], () => rectOf(element), 0.4);
            const end = performance.now() + REVEAL_MS;
            for (let frames = 0; state() === before && (frames < 4 || performance.now() < end); frames++)
                await nextFrame();
            if (state() === before) continue;
        } else {
            drawing.clipped.add(`${MAX_REVEALS} kinds of transparent section that are scrolled to`);
        }
        for (const index of kind) revealed.push(drawing.elements[index]);
    }
    scroller.restore();
    return revealed;
}
