// Counts the marks that each canvas and each large SVG draws: bars, lines, slices and dots, but not the axes, grid,
// labels and legend, which an empty chart has too.
import { patchesOfCanvas } from '../collector/ink.js';
import { nextFrame, sleep } from '../collector/motion.js';
import { isVisible, queryAll, selectorOf, styleOf } from '../element.js';
import { MAX_LISTED } from './common.js';
import { captionOf, placeOf } from './places.js';
/** @import { Patch } from '../collector/ink.js' */
/** @import { Gatherer } from './common.js' */

/** @typedef {{marks: number, cover: number, ink: number}} Reading `cover` is the marks' percentage of the width. */

const MIN_WIDTH = 100;
const MIN_HEIGHT = 40;
const MAX_SHAPES = 3000;
const SHAPES = 'rect, circle, ellipse, path, line, polyline, polygon, use, image, foreignObject, text';
const NOT_DRAWN = 'defs, clipPath, mask, marker, pattern, symbol';
const FURNITURE = /axis|grid|tick|domain|legend|tooltip|crosshair|background/i;
const MAX_SWATCH = { width: 60, height: 20, gap: 14 };
const MAX_RULE_PIXELS = 2;
const BACKGROUND_SHARE = 0.6;
// A chart with this much drawn is not waited for.
const AMPLE_COVER = 20;
const POLL_MS = 100;
const MAX_POLLS = 20;
const STILL_POLLS = 2;

/** @type {(shape: Element, svg: Element) => boolean} */
function isFurniture(shape, svg) {
    // A library may name the group around the whole plot after its grid.
    const near = [shape, shape.parentElement, shape.parentElement?.parentElement];
    return near.some((each) => each && each !== svg && FURNITURE.test(each.getAttribute('class') ?? ''));
}

/** @type {(svg: Element) => Patch[]} */
function patchesOfSvg(svg) {
    const frame = svg.getBoundingClientRect();
    return [...svg.querySelectorAll(SHAPES)].slice(0, MAX_SHAPES).flatMap((shape) => {
        const { left, top, width, height } = shape.getBoundingClientRect();
        const { fill, fillOpacity, stroke } = styleOf(shape);
        const isFilled = !/^(none|rgba\(.*, 0\))$/.test(fill) && fillOpacity !== '0';
        const isText = shape.localName === 'text';
        const isFlatLine = shape.localName !== 'line' && !isFilled && shape.matches('polyline, [d*=C]');
        const isRule = Math.min(width, height) < (isFilled ? 0.5 : MAX_RULE_PIXELS) && !isFlatLine;
        const isBackground =
            shape.localName === 'rect' && width * height > BACKGROUND_SHARE * frame.width * frame.height;
        const isMark = !isRule && !isBackground && (isFilled || stroke !== 'none') && !isFurniture(shape, svg);
        if (width === 0 || shape.closest(NOT_DRAWN) || !(isText || isMark)) return [];
        return [{ left: left - frame.left, top: top - frame.top, width, height, isText }];
    });
}

/** @type {(patch: Patch, texts: Patch[]) => boolean} A legend's sample of a colour is small, and has text after it. */
const isSwatch = ({ left, top, width, height }, texts) =>
    width <= MAX_SWATCH.width &&
    height <= MAX_SWATCH.height &&
    texts.some(
        (text) =>
            text.left >= left + width - 1 &&
            text.left <= left + width + MAX_SWATCH.gap &&
            text.top < top + height &&
            text.top + text.height > top,
    );

/** @type {(chart: Element) => Reading | null} Null for a canvas that may not be read. */
function read(chart) {
    const patches = chart.localName === 'svg' ? patchesOfSvg(chart) : patchesOfCanvas(chart);
    if (patches === null) return null;
    const texts = patches.filter(({ isText }) => isText).slice(0, MAX_SHAPES);
    const marks = patches.filter((patch) => !patch.isText && !isSwatch(patch, texts));
    const perPixel = 100 / chart.getBoundingClientRect().width;
    const covered = new Uint8Array(100);
    for (const { left, width } of marks)
        covered.fill(1, Math.max(left * perPixel, 0), Math.max(Math.ceil((left + width) * perPixel), 0));
    return {
        marks: marks.length,
        cover: covered.reduce((sum, one) => sum + one, 0),
        ink: patches.reduce((sum, { width, height }) => sum + width * height, 0),
    };
}

/** @type {(chart: Element, mayWait: boolean) => Promise<Reading | null>} Charts grow into place. */
async function readWhenDrawn(chart, mayWait) {
    let reading = read(chart);
    for (let polls = 0, still = 0; mayWait && polls < MAX_POLLS && still < STILL_POLLS; polls++) {
        if (reading === null || reading.cover >= AMPLE_COVER) break;
        await Promise.all([sleep(POLL_MS), nextFrame()]);
        const last = reading;
        reading = read(chart);
        still = reading !== null && reading.ink > last.ink ? 0 : still + 1;
    }
    return reading;
}

/** @type {(element: Element) => boolean} */
function mayBeChart(element) {
    const { width, height } = element.getBoundingClientRect();
    return width >= MIN_WIDTH && height >= MIN_HEIGHT && isVisible(element) && !element.matches('svg svg, a *, nav *');
}

/** @type {Gatherer} */
export const charts = ({ limited, mayWait }) => {
    const found = limited('charts', queryAll(document, 'canvas, svg').filter(mayBeChart), MAX_LISTED);
    const described = found.map(async (chart) => {
        const about = { selector: selectorOf(chart), place: placeOf(chart), name: captionOf(chart).name };
        const reading = await readWhenDrawn(chart, mayWait);
        return reading === null ? [] : [{ ...about, marks: reading.marks, cover: reading.cover }];
    });
    return Promise.all(described).then((all) => all.flat());
};
