// Measures images, and has Chromium shrink each to a fingerprint of its pixels.

const PRINT_SIDE = 6;
const PRINT_OVERSAMPLING = 8;
/** Each fingerprint decodes its image, which is most of what this pass costs on a page of photographs. */
const PRINT_BUDGET_PIXELS = 24e6;

/**
 * @param {HTMLImageElement} image
 * @param {Drawn} drawn
 */
function describeImage(image, drawn) {
  if (!image.complete || image.naturalWidth === 0) {
    drawn.marks += 'u';
    return;
  }
  const style = getComputedStyle(image);
  const width = image.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight);
  const height = image.clientHeight - parseFloat(style.paddingTop) - parseFloat(style.paddingBottom);
  drawn.image = [image.naturalWidth, image.naturalHeight, width, height];
}

/**
 * The mean red, green and blue of each cell of a small grid, in hex. Nothing for an image from another origin,
 * whose pixels a page may not read.
 * @param {HTMLImageElement} image
 */
function fingerprint(image) {
  const side = PRINT_SIDE * PRINT_OVERSAMPLING;
  const canvas = new OffscreenCanvas(side, side);
  const paint = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext('2d', { willReadFrequently: true }));
  const sums = new Array(3 * PRINT_SIDE ** 2).fill(0);
  try {
    paint.fillStyle = 'gray'; // Both a black and a white drawing show on it.
    paint.fillRect(0, 0, side, side);
    paint.imageSmoothingQuality = 'medium';
    paint.drawImage(image, 0, 0, side, side);
    const { data } = paint.getImageData(0, 0, side, side);
    for (let at = 0; at < side * side; at++) {
      const cell = Math.floor(at / side / PRINT_OVERSAMPLING) * PRINT_SIDE + Math.floor((at % side) / PRINT_OVERSAMPLING);
      for (let part = 0; part < 3; part++) sums[3 * cell + part] += data[4 * at + part];
    }
  } catch {
    return undefined;
  }
  return sums.map((sum) => Math.round(sum / PRINT_OVERSAMPLING ** 2).toString(16).padStart(2, '0')).join('');
}

/** @param {Drawing} drawing */
function fingerprintImages(drawing) {
  /** @type {Map<string, string | undefined>} */
  const prints = new Map();
  let budget = PRINT_BUDGET_PIXELS;
  drawing.drawn.forEach((drawn, place) => {
    if (!drawn.image || Math.min(drawn.image[2], drawn.image[3]) < 16) return;
    const image = /** @type {HTMLImageElement} */ (drawing.elements[place]);
    if (!prints.has(image.currentSrc) && budget > 0) {
      budget -= Math.max(image.naturalWidth * image.naturalHeight, 1e5);
      prints.set(image.currentSrc, fingerprint(image));
    }
    drawn.pixels = prints.get(image.currentSrc);
  });
}
