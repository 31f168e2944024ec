// Finds the patches of ink on a canvas. What stands out from the background is ink. Thin grey rules are taken out, so
// that an axis does not join the bars that stand on it, and what is left falls into connected patches.

/** @typedef {{left: number, top: number, width: number, height: number, isText: boolean}} Patch In CSS pixels. */

const MAX_PIXELS = 600000;
const MIN_CONTRAST = 40;
const MAX_GREY_CHROMA = 48;
const MAX_RULE_PIXELS = 3;
const MIN_RULE_LENGTH = 24;
const MAX_GLYPH = { width: 60, height: 20 };
const MIN_DOT_PIXELS = 4;
const SOLID_SHARE = 0.72;
const [PAPER, GREY, COLOURED] = [0, 1, 2];

/** @type {(image: ImageData) => Uint8Array} The corner has the background's colour. */
function inkOf({ data }) {
    const ink = new Uint8Array(data.length / 4);
    for (let at = 0; at < data.length; at += 4) {
        const red = data[at];
        const green = data[at + 1];
        const blue = data[at + 2];
        const apart = Math.max(Math.abs(red - data[0]), Math.abs(green - data[1]), Math.abs(blue - data[2]));
        if (Math.max(Math.abs(data[at + 3] - data[3]), (apart * data[3]) / 255) < MIN_CONTRAST) continue;
        ink[at / 4] = Math.max(red, green, blue) - Math.min(red, green, blue) > MAX_GREY_CHROMA ? COLOURED : GREY;
    }
    return ink;
}

/**
 * Clears each long run of grey in one direction wherever it is thin. `along` and `across` are steps in `ink`.
 * @type {(ink: Uint8Array, cleared: Uint8Array, lines: number, length: number, along: number, across: number) => void}
 */
function clearRules(ink, cleared, lines, length, along, across) {
    const isThin = (/** @type {number} */ at) => {
        let thickness = 1;
        for (const step of [across, -across])
            for (let next = at + step; thickness <= MAX_RULE_PIXELS && ink[next] === GREY; next += step) thickness++;
        return thickness <= MAX_RULE_PIXELS;
    };
    for (let line = 0; line < lines; line++) {
        for (let end = 0, start = 0; end <= length; end++) {
            if (end < length && ink[line * across + end * along] === GREY) continue;
            for (let n = start; n < end && end - start >= MIN_RULE_LENGTH; n++)
                if (isThin(line * across + n * along)) cleared[line * across + n * along] = PAPER;
            start = end + 1;
        }
    }
}

/** @type {(ink: Uint8Array, width: number, start: number) => Omit<Patch, 'isText'> & {area: number}} Erases it. */
function takePatch(ink, width, start) {
    let [left, right, bottom, area] = [width, 0, 0, 0];
    const pending = [start];
    const take = (/** @type {number} */ at) => {
        if (ink[at] > PAPER) pending.push(at);
        ink[at] = PAPER;
    };
    ink[start] = PAPER;
    for (let at; (at = pending.pop()) !== undefined; area++) {
        const x = at % width;
        left = Math.min(left, x);
        right = Math.max(right, x);
        bottom = Math.max(bottom, (at - x) / width);
        for (let row = at - width; row <= at + width; row += width)
            for (let next = row - Number(x > 0); next <= row + Number(x < width - 1); next++) take(next);
    }
    const top = Math.floor(start / width);
    return { left, top, width: right - left + 1, height: bottom - top + 1, area };
}

/** @type {(canvas: Element, width: number, height: number) => ImageData | null} Null if another origin drew on it. */
function pixelsOf(canvas, width, height) {
    const paint = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
    try {
        paint?.drawImage(/** @type {HTMLCanvasElement} */ (canvas), 0, 0, width, height);
        return paint?.getImageData(0, 0, width, height) ?? null;
    } catch {
        return null;
    }
}

/** @type {(canvas: Element) => Patch[] | null} What is small and no solid dot or box is taken for text. */
export function patchesOfCanvas(canvas) {
    const box = canvas.getBoundingClientRect();
    const scale = Math.max(Math.sqrt((box.width * box.height) / MAX_PIXELS), 1);
    const image = pixelsOf(canvas, Math.ceil(box.width / scale), Math.ceil(box.height / scale));
    if (image === null) return null;
    const all = inkOf(image);
    const ink = all.slice();
    clearRules(all, ink, image.height, image.width, 1, image.width);
    clearRules(all, ink, image.width, image.height, image.width, 1);
    const patches = [];
    for (let at = 0; at < ink.length; at++) {
        if (ink[at] === PAPER) continue;
        const { left, top, width, height, area } = takePatch(ink, image.width, at);
        const isSolid = Math.min(width, height) >= MIN_DOT_PIXELS && area >= SOLID_SHARE * width * height;
        const isDot = isSolid && (all[at] === COLOURED || area >= MAX_GLYPH.height ** 2 / 2);
        const isText = !isDot && width <= MAX_GLYPH.width && height <= MAX_GLYPH.height;
        patches.push({ left: left * scale, top: top * scale, width: width * scale, height: height * scale, isText });
    }
    return patches;
}
