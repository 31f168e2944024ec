// Compares what the page shows before and after a press. A changed attribute or class is nothing until it shows.
import { scheduledWork } from '../collector/ask_hook.js';
import { finishAnimations } from '../collector/motion.js';
import { nextFrame, sleep } from '../collector/turns.js';
import { elementAt, takesClick } from '../element/hit.js';
import { isBarred } from '../element/role.js';
import { attribute, isWithin } from '../element/tree.js';
import { isShown, walkInSight } from '../element/visibility.js';
import { hashOf, tidy } from '../text.js';
import { controlLabelOf, describeControls, findControls, shapeOf, withoutNumbers } from './controls.js';
import { aimed, arrival, routeOf } from './reach.js';
/** @import { Layout } from '../element/visibility.js' */
/** @import { Control } from './controls.js' */

/** @typedef {Map<string, {x: number, y: number}[]>} Sights Each text, picture and field in sight, with its places. */

// Less than this is a neighbour that turned bold.
const MOVED_PIXELS = 16;
const MAX_RESTLESS_ELEMENTS = 60;
const MIN_SAMPLE_CHARS = 12;
const LINGER_STEP_MS = 250;
const CAROUSELS =
    '[aria-roledescription=carousel i], .carousel, .swiper, .slick-slider, .splide, .glide, .embla, marquee';
const PICTURES = new Set('audio canvas embed iframe img object svg video'.split(' '));

/** @type {WeakSet<Node>} Clocks, tickers and carousels. */
const restless = new WeakSet();
/** @type {{sights: Sights, controls: Set<Element>, scrollY: number, route: string} | null} */
let before = null;
let knownKinds = new Set();
let wasSignalled = false;
let showedAtFirst = false;

/** @type {(idleMs: number) => Promise<void>} */
async function noteWhatChangesByItself(idleMs) {
    const observer = new MutationObserver((records) => {
        for (const { target } of records) restless.add(target instanceof Text ? (target.parentNode ?? target) : target);
    });
    observer.observe(document, {
        childList: true,
        characterData: true,
        subtree: true,
        attributeFilter: ['style', 'src'],
    });
    await sleep(idleMs);
    observer.disconnect();
}

/** @type {(seen: Layout) => string} */
function sightOf({ element, tag, style, children }) {
    if (element instanceof HTMLInputElement) {
        const pressed = aimed.element instanceof HTMLLabelElement ? aimed.element.control : aimed.element;
        const isOwn =
            element === pressed ||
            (element.type === 'radio' && pressed instanceof HTMLInputElement && pressed.name === element.name);
        return `<input ${element.type} ${element.value} ${isOwn || element.checked}`;
    }
    if (element instanceof HTMLTextAreaElement || element instanceof HTMLSelectElement)
        return `<${tag} ${element.value}`;
    const text = tidy(children.map((child) => (child instanceof Text ? child.data : '')).join(' '), 200);
    if (text) return text.replace(/\d+:\d\d(:\d\d)?/g, '0:00');
    if (isWithin(element, aimed.element)) return '';
    if (PICTURES.has(tag))
        return `<${tag} ${attribute(element, 'src')?.slice(-200)} ${element instanceof HTMLMediaElement && element.paused}`;
    return style.backgroundImage.startsWith('url(') ? `<${style.backgroundImage.slice(-200)}` : '';
}

/** @type {Element[] | null} They turn too seldom to be caught at it. */
let carousels = null;

export function takeSights() {
    carousels ??= [...document.querySelectorAll(CAROUSELS)].filter(isShown);
    const turning = new Set(carousels.filter((carousel) => !carousel.contains(aimed.element)));
    const spinning = new Set(
        document
            .getAnimations()
            .filter(({ effect }) => effect?.getComputedTiming().endTime === Infinity)
            .map(({ effect }) => /** @type {KeyframeEffect} */ (effect).target),
    );
    /** @type {Sights} */
    const sights = new Map();
    /** @type {(what: string, x: number, y: number) => unknown} */
    const add = (what, x, y) => sights.get(what)?.push({ x, y }) ?? sights.set(what, [{ x, y }]);
    walkInSight((seen) => {
        const { element, tag, style, box } = seen;
        if (turning.has(element)) return false;
        const isRestless = restless.has(element) || spinning.has(element);
        if (
            (isRestless && element.querySelectorAll('*').length < MAX_RESTLESS_ELEMENTS) ||
            attribute(element, 'role') === 'tooltip'
        )
            return false;
        if (tag === 'html' || tag === 'body' || tag === 'main')
            add(`<${tag} ${style.color} ${style.backgroundColor} ${style.filter}`, 0, 0);
        const what = seen.isExposed && style.opacity !== '0' && !isRestless ? sightOf(seen) : '';
        if (what) add(what, box.left, box.top);
        return true;
    });
    return sights;
}

/** @type {(earlier: Sights, now: Sights) => {came: string[], went: string[], moved: boolean}} */
function differenceOf(earlier, now) {
    /** @type {(more: Sights, fewer: Sights) => string[]} */
    const surplus = (more, fewer) =>
        [...more].filter(([what, places]) => places.length > (fewer.get(what)?.length ?? 0)).map(([what]) => what);
    const moved = [...now].some(([what, places]) => {
        const old = earlier.get(what);
        return (
            old?.length === places.length &&
            places.some(({ x, y }, i) => Math.abs(x - old[i].x) + Math.abs(y - old[i].y) > MOVED_PIXELS)
        );
    });
    return { came: surplus(now, earlier), went: surplus(earlier, now), moved };
}

/** `closes` is only the end of something that an earlier press brought, as a menu shuts whatever is pressed. */
function effectSoFar() {
    const { came, went, moved } = differenceOf(before?.sights ?? new Map(), takeSights());
    const shows =
        came.length > 0 ||
        moved ||
        wasSignalled ||
        scrollY !== before?.scrollY ||
        went.some((what) => arrival?.sights.has(what));
    return { came, went, shows, closes: went.length > 0 };
}

/**
 * The mouse is over the control. Says whether it still is the one that a click would reach.
 * @param {{x: number, y: number, idleMs: number, expected: string | null, barred: string[]}} options
 */
export async function beforePress({ x, y, idleMs, expected, barred }) {
    if (idleMs > 0) await noteWhatChangesByItself(idleMs);
    finishAnimations();
    const { controls } = findControls();
    const elements = new Set(controls.map(({ element }) => element));
    const sights = takeSights();
    if (before === null) {
        knownKinds = new Set(
            controls.filter(({ link }) => !link).map(({ element }) => `${controlLabelOf(element)} ${shapeOf(element)}`),
        );
        for (const name of ['invalid', 'copy', 'fullscreenchange'])
            addEventListener(name, () => (wasSignalled = true), true);
        addEventListener(
            'focusin',
            ({ target }) =>
                (wasSignalled ||=
                    target !== aimed.element &&
                    target instanceof Element &&
                    target.matches('input, textarea') &&
                    !(aimed.element instanceof HTMLLabelElement)),
            true,
        );
    }
    before = { sights, controls: elements, scrollY, route: routeOf() };
    wasSignalled = showedAtFirst = false;
    const hit = elementAt({ x, y });
    const isAimed =
        hit !== null && takesClick(aimed.element, hit, (each) => elements.has(each)) && !isBarred(hit, barred);
    return { isAimed, showsExpected: expected !== null && sights.has(expected) };
}

/** What a timer takes away again, such as "Copied", is gone by the time that the page has settled. */
export async function justAfterPress() {
    await nextFrame();
    if (finishAnimations()) await nextFrame();
    if (scheduledWork().short > 0) showedAtFirst = effectSoFar().shows;
}

/** @param {{lingerMs: number, barred: string[], wantsControls: boolean}} options */
export async function afterPress({ lingerMs, barred, wantsControls }) {
    if (finishAnimations()) await nextFrame();
    let effect = effectSoFar();
    for (let waited = 0; waited < lingerMs && !effect.shows && !showedAtFirst; waited += LINGER_STEP_MS) {
        await sleep(LINGER_STEP_MS);
        effect = effectSoFar();
    }
    const { came, went, shows, closes } = effect;
    const isElsewhere = routeOf() !== before?.route;
    const isRevealed = (/** @type {Control} */ { element, link }) =>
        !link && !before?.controls.has(element) && !knownKinds.has(`${controlLabelOf(element)} ${shapeOf(element)}`);
    const revealed = wantsControls && shows && !isElsewhere ? findControls().controls.filter(isRevealed) : [];
    return {
        shows: shows || showedAtFirst,
        closes,
        isElsewhere,
        came: came.length,
        went: went.length,
        gist: hashOf(withoutNumbers(came.filter((what) => what[0] !== '<').join())),
        sample: came.find((what) => what[0] !== '<' && what.length >= MIN_SAMPLE_CHARS) ?? null,
        controls: describeControls(revealed, barred),
    };
}
