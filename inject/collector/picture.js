// Finds the place of a finding, brings it into view, and says which part of the window to photograph.
import { closestOf, findBySelector, isOnPage, parentOf, queryAll, rectOf, tidy, viewportOf } from '../element.js';
import { Scroller, nextFrame } from './motion.js';
import { findTwin, likenessOf, textsOfPage } from './twin.js';
/** @import { Likeness } from './twin.js' */

/**
 * @typedef {{x: number, y: number, width: number, height: number}} Crop In the window.
 *
 * @typedef {object} Framing How the first of the two sites was photographed.
 * @property {Crop} crop
 * @property {(Likeness & {height: number, top: number}) | null} anchor The element at fault.
 * @property {{text: string, top: number}[]} landmarks Texts near it, the nearest first. Each `top` is within the crop.
 *
 * @typedef {object} Aim
 * @property {string[]} selectors
 * @property {string} subject
 * @property {string[]} lines Text to look for, where there is no selector.
 * @property {boolean} isSubjectLost The subject is a heading, and went with those lines.
 * @property {boolean} mayBeOnBoth The element may be on this site too, although no selector names it.
 * @property {boolean} orTop Show the top of the page if none of that is found.
 * @property {boolean} whole Show all the window: a press has its effect elsewhere.
 * @property {boolean} mayWait
 * @property {Framing} [frame]
 */

const MIN_CROP = { width: 620, height: 260 };
const MAX_CROP_HEIGHT = 540;
const CROP_MARGIN = 70;
const MARK_MARGIN = 4;
const MAX_PICTURE_MARKS = 20;
const MAX_LANDMARKS = 16;
const JOINED_GAP = 60;

const scroller = new Scroller();

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.round(Math.max(least, Math.min(value, most)));

/** @type {(element: Element) => boolean} It may be transparent or hidden, since that may be the very fault. */
const hasPlace = (element) => element.checkVisibility() && element !== document.documentElement && isOnPage(element);

/** @type {(selector: string) => Element[]} */
const placedMatch = (selector) => findBySelector(selector).filter(hasPlace).slice(0, 1);

/**
 * The same text may occur twice, so each line is looked for after the one before it, and the first below its heading.
 * @type {(aim: Aim) => Element[]}
 */
function elementsWithLines({ lines, subject, isSubjectLost }) {
    const texts = textsOfPage();
    const headings = [...texts.keys()].filter(
        (index) => texts[index].heading > 0 && texts[index].text.startsWith(tidy(subject, 150)),
    );
    const wanted = lines.map((line) => tidy(line, 200));
    const start = texts.findIndex(({ text }, index) => text === wanted[0] && index > (headings[0] ?? -1));
    const heading = start < 0 ? headings[0] : headings.findLast((index) => index < start);
    const found = isSubjectLost && heading !== undefined ? [texts[heading]] : [];
    let next = Math.max(start, heading ?? 0);
    for (const line of wanted) {
        const at = texts.findIndex(({ text }, index) => index >= next && text === line);
        if (at < 0) continue;
        found.push(texts[at]);
        next = at + 1;
    }
    return found.map(({ element }) => element).filter(hasPlace);
}

/** @type {(aim: Aim) => Element[]} */
function elementsAimedAt(aim) {
    // An image is found by its address, since another load may move it in the tree.
    const images = queryAll(document, 'img').filter(
        (image) => Reflect.get(image, 'currentSrc') === aim.subject && hasPlace(image),
    );
    if (images.length > 0 && aim.selectors.length > 0) return images.slice(0, MAX_PICTURE_MARKS);
    const selected = aim.selectors.filter((selector) => selector !== 'img').flatMap(placedMatch);
    return selected.length === 0 && aim.lines.length > 0 ? elementsWithLines(aim) : selected;
}

/**
 * scrollIntoView would also move a box that hides its overflow, and so show what a visitor cannot see.
 * @type {(element: Element, top: number) => void}
 */
function bringTo(element, top) {
    for (let box = parentOf(element); box; box = parentOf(box)) {
        const isWindow = box === box.ownerDocument.documentElement;
        if (!isWindow && !/auto|scroll/.test(getComputedStyle(box).overflow)) continue;
        const view = isWindow ? viewportOf(box) : rectOf(box);
        const now = rectOf(element);
        const wanted =
            box === document.documentElement || (top >= view.top && top < view.bottom)
                ? top
                : view.top + view.height / 3;
        const sideways = now.left >= view.right ? now.left - view.left - view.width / 3 : 0;
        scroller.move(isWindow ? (box.ownerDocument.scrollingElement ?? box) : box, sideways, now.top - wanted);
    }
}

/** @type {(first: DOMRect, second: DOMRect) => DOMRect} */
function joinRects(first, second) {
    const [left, top] = [Math.min(first.left, second.left), Math.min(first.top, second.top)];
    const [right, bottom] = [Math.max(first.right, second.right), Math.max(first.bottom, second.bottom)];
    return new DOMRect(left, top, right - left, bottom - top);
}

/**
 * The rectangles to outline in the picture. The paragraphs of a lost section are joined into one.
 * @type {(elements: Element[], isText: boolean) => DOMRect[]}
 */
function rectsOf(elements, isText) {
    /** @type {DOMRect[]} */
    const rects = [];
    for (const rect of elements.map(rectOf)) {
        const last = rects.at(-1);
        if (last && isText && Math.abs(rect.top - last.bottom) < JOINED_GAP)
            rects[rects.length - 1] = joinRects(last, rect);
        else rects.push(rect);
    }
    return rects.slice(0, MAX_PICTURE_MARKS);
}

/** @type {(rects: DOMRect[]) => Crop} */
function cropAround(rects) {
    const [first] = rects;
    const lowest = Math.max(first.bottom, Math.min(first.top + MAX_CROP_HEIGHT - 2 * CROP_MARGIN, innerHeight));
    const area = rects
        .filter(({ top, bottom }) => top >= first.top - CROP_MARGIN && bottom <= lowest)
        .reduce(joinRects);
    const width = clamp(area.width + 2 * CROP_MARGIN, Math.min(MIN_CROP.width, innerWidth), innerWidth);
    const height = clamp(area.height + 2 * CROP_MARGIN, MIN_CROP.height, MAX_CROP_HEIGHT);
    const x = clamp(area.left + (area.width - width) / 2, 0, innerWidth - width);
    const y = clamp(area.top - Math.max((height - area.height) / 2, CROP_MARGIN), 0, innerHeight - height);
    return { x, y, width, height };
}

/** @type {(element: Element) => Element | null} A fixed sidebar says nothing of how far the page beside it is scrolled. */
const layerOf = (element) => closestOf(element, (outer) => /fixed|sticky/.test(getComputedStyle(outer).position));

/**
 * Texts by which the same spot is found on the site that lacks the element. Those below it will have moved up.
 * @type {(element: Element, crop: Crop) => Framing['landmarks']}
 */
function landmarksNear(element, crop) {
    const [anchor, layer] = [rectOf(element), layerOf(element)];
    const landmarks = [];
    for (const [text, holders] of Map.groupBy(textsOfPage(), ({ text }) => text)) {
        if (holders.length > 1 || layerOf(holders[0].element) !== layer) continue;
        const { left, top, right, height } = rectOf(holders[0].element);
        const gap = Math.max(anchor.left - right, left - anchor.right, 0);
        if (height > 1 && (top <= anchor.top + 1 || (top < anchor.bottom && gap > 0)))
            landmarks.push({ text, top: top - crop.y, distance: Math.abs(anchor.top - top) + gap });
    }
    return landmarks.sort((first, second) => first.distance - second.distance).slice(0, MAX_LANDMARKS);
}

/** @type {(aim: Aim, elements: Element[], settle: () => Promise<void>) => Promise<Framing>} */
async function frameOnFirstSite(aim, elements, settle) {
    const whole = { x: 0, y: 0, width: innerWidth, height: innerHeight };
    if (elements.length === 0) return { crop: whole, anchor: null, landmarks: [] };
    const [first] = rectsOf(elements, aim.lines.length > 0);
    const isInView = first.top >= 0 && first.bottom + CROP_MARGIN / 2 <= innerHeight && first.left < innerWidth;
    if (!isInView) bringTo(elements[0], Math.max((innerHeight - first.height) / 2, 2 * CROP_MARGIN));
    await settle();
    const crop = aim.whole ? whole : cropAround(rectsOf(elements, aim.lines.length > 0));
    const [element] = elements;
    const rect = rectOf(element);
    const anchor = { ...likenessOf(element), height: rect.height, top: rect.top - crop.y };
    return { crop, anchor, landmarks: landmarksNear(element, crop) };
}

/** @type {(frame: Framing, own: Element | undefined, settle: () => Promise<void>) => Promise<Crop>} */
async function frameOnSecondSite({ crop, anchor, landmarks }, own, settle) {
    const byText = new Map(own ? [] : textsOfPage().map(({ text, element }) => [text, element]));
    const landmark = landmarks.find(({ text }) => byText.has(text));
    const element = own ?? byText.get(landmark?.text ?? '');
    const top = own ? anchor?.top : landmark?.top;
    if (element && top !== undefined) bringTo(element, crop.y + top);
    await settle();
    const y = element && top !== undefined ? rectOf(element).top - top : crop.y;
    return { ...crop, y: clamp(y, 0, innerHeight - crop.height) };
}

/** @type {(rects: DOMRect[], crop: Crop) => Crop[]} */
function marksIn(rects, crop) {
    return rects.flatMap(({ left, top, right, bottom }) => {
        if (right < crop.x || left > crop.x + crop.width || bottom < crop.y || top > crop.y + crop.height) return [];
        const x = clamp(left - crop.x - MARK_MARGIN, 1, crop.width - 10);
        const y = clamp(top - crop.y - MARK_MARGIN, 1, crop.height - 10);
        const width = clamp(right - crop.x + MARK_MARGIN, x + 8, crop.width - 1) - x;
        return [{ x, y, width, height: clamp(bottom - crop.y + MARK_MARGIN, y + 8, crop.height - 1) - y }];
    });
}

/**
 * Gives null if there is nothing to see.
 * @param {Aim} aim
 */
export async function aimCamera(aim) {
    // Scroll listeners may move things.
    const settle = async () => (aim.mayWait ? nextFrame() : undefined);
    endPictures();
    if (!aim.whole && document.scrollingElement) scroller.move(document.scrollingElement, -scrollX, -scrollY);
    let elements = elementsAimedAt(aim);
    const anchor = aim.frame?.anchor;
    // For an element that is gone, the selector names what held it.
    const [first] = elements;
    if (anchor && first && (first.localName !== anchor.tag || rectOf(first).height > 4 * anchor.height + 200))
        elements = [];
    const twin = anchor && aim.mayBeOnBoth && elements.length === 0 ? findTwin(anchor) : undefined;
    if (twin && hasPlace(twin)) elements = [twin];
    if (!aim.frame && elements.length === 0 && !aim.orTop) return null;
    const frame = aim.frame ?? (await frameOnFirstSite(aim, elements, settle));
    const crop = aim.frame ? await frameOnSecondSite(frame, elements[0], settle) : frame.crop;
    const marks = marksIn(rectsOf(elements, aim.lines.length > 0), crop);
    return { clip: { ...crop, x: crop.x + scrollX, y: crop.y + scrollY, scale: 1 }, marks, frame };
}

/** Scrolls back, for the steps that follow. */
export const endPictures = () => scroller.restore();
