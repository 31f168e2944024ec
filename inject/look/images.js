// Measures images, and has Chromium shrink each to a fingerprint of its pixels.
import { newCanvas } from './styles.js';
/** @import { Drawing, Drawn } from './elements.js' */

const FINGERPRINT_SIDE = 6;
const FINGERPRINT_OVERSAMPLING = 8;
/** Each fingerprint decodes its image, which is most of what this pass costs on a page of photographs. */
const FINGERPRINT_BUDGET_PIXELS = 24e6;

/**
 * @param {HTMLImageElement} image
 * @param {Drawn} drawn
 */
export function describeImage(image, drawn) {
    if (!image.complete || image.naturalWidth === 0) {
        drawn.flags.push('unsettled');
        return;
    }
    const style = getComputedStyle(image);
    const width = image.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight);
    const height = image.clientHeight - parseFloat(style.paddingTop) - parseFloat(style.paddingBottom);
    drawn.image = [image.naturalWidth, image.naturalHeight, width, height];
}

/**
 * The mean red, green and blue of one cell of the grid, in hex.
 * @param {Uint8ClampedArray} data
 * @param {number} cell
 */
function meanOfCell(data, cell) {
    const rowBytes = 4 * FINGERPRINT_SIDE * FINGERPRINT_OVERSAMPLING;
    const corner =
        FINGERPRINT_OVERSAMPLING * (Math.floor(cell / FINGERPRINT_SIDE) * rowBytes + 4 * (cell % FINGERPRINT_SIDE));
    let [red, green, blue] = [0, 0, 0];
    for (let row = corner; row < corner + FINGERPRINT_OVERSAMPLING * rowBytes; row += rowBytes) {
        for (let at = row, end = row + 4 * FINGERPRINT_OVERSAMPLING; at < end; at += 4) {
            red += data[at];
            green += data[at + 1];
            blue += data[at + 2];
        }
    }
    const means = [red, green, blue].map((sum) => Math.round(sum / FINGERPRINT_OVERSAMPLING ** 2));
    return means.map((mean) => mean.toString(16).padStart(2, '0')).join('');
}

/**
 * The means of all cells. Nothing for an image from another origin, whose pixels a page may not read.
 * @param {HTMLImageElement} image
 */
function fingerprint(image) {
    const side = FINGERPRINT_SIDE * FINGERPRINT_OVERSAMPLING;
    const paint = newCanvas(side);
    try {
        paint.fillStyle = 'gray'; // Both a black and a white drawing show on it.
        paint.fillRect(0, 0, side, side);
        paint.imageSmoothingQuality = 'medium';
        paint.drawImage(image, 0, 0, side, side);
        const { data } = paint.getImageData(0, 0, side, side);
        return Array.from({ length: FINGERPRINT_SIDE ** 2 }, (_, cell) => meanOfCell(data, cell)).join('');
    } catch {
        return undefined;
    }
}

/** @param {Drawing} drawing */
export function fingerprintImages(drawing) {
    /** @type {Map<string, string | undefined>} */
    const fingerprints = new Map();
    let budget = FINGERPRINT_BUDGET_PIXELS;
    drawing.drawn.forEach((drawn, index) => {
        if (!drawn.image || Math.min(drawn.image[2], drawn.image[3]) < 16) return;
        const image = /** @type {HTMLImageElement} */ (drawing.elements[index]);
        if (!fingerprints.has(image.currentSrc) && budget > 0) {
            budget -= Math.max(image.naturalWidth * image.naturalHeight, 1e5);
            fingerprints.set(image.currentSrc, fingerprint(image));
        }
        if (!fingerprints.has(image.currentSrc)) drawing.clipped.add('images whose pixels are compared');
        drawn.pixels = fingerprints.get(image.currentSrc);
    });
}
