// Reads computed styles.

/** getComputedStyle() gives these in pixels as laid out. It is the faster way to the others. */
const LAID_OUT = new Set([
    'width',
    'height',
    'margin',
    'padding',
    'transform',
    'line-height',
    'grid-template-columns',
    'min-height',
]);
const MODERN_COLOUR = /\b(?:oklch|oklab|lch|lab|color)\([^()]*\)/g;
const REPLACED_TAGS = new Set(['img', 'svg', 'canvas', 'iframe', 'video']);

/** @param {number} side */
const newCanvas = (side) =>
    /** @type {OffscreenCanvasRenderingContext2D} */ (
        new OffscreenCanvas(side, side).getContext('2d', { willReadFrequently: true })
    );

/** The page's distinct styles. Values are as computed, not as laid out: "auto" and "50%" stay so. */
class StyleTable {
    /** @type {string[][]} */
    rows = [];
    /** @type {Map<string, number>} */
    #places = new Map();
    /** @type {OffscreenCanvasRenderingContext2D | undefined} */
    #paint;

    /**
     * @param {string[]} properties
     * @param {number} inlineCount So many of them apply to a run of text.
     */
    constructor(properties, inlineCount) {
        this.properties = properties;
        this.inlineProperties = properties.slice(0, inlineCount);
    }

    /**
     * Has Chromium turn oklch() and its like into rgba().
     * @param {string} colour
     */
    #toRgb(colour) {
        const [opaque, alpha = '1'] = colour.slice(0, -1).split(' / ');
        this.#paint ??= newCanvas(1);
        this.#paint.fillStyle = `${opaque})`;
        this.#paint.fillRect(0, 0, 1, 1);
        return `rgba(${this.#paint.getImageData(0, 0, 1, 1).data.slice(0, 3).join(', ')}, ${alpha})`;
    }

    /** @param {Element} element */
    add(element) {
        const style = getComputedStyle(element);
        const isRun = style.display === 'inline' && !REPLACED_TAGS.has(tagOf(element));
        const typed = element.computedStyleMap();
        const values = (isRun ? this.inlineProperties : this.properties).map((name) =>
            (LAID_OUT.has(name) ? String(typed.get(name) ?? '') : style.getPropertyValue(name)).slice(0, 400),
        );
        const key = values.join('\n');
        let place = this.#places.get(key);
        if (place === undefined) {
            place =
                this.rows.push(values.map((value) => value.replace(MODERN_COLOUR, (colour) => this.#toRgb(colour)))) -
                1;
            this.#places.set(key, place);
        }
        return place;
    }

    /**
     * @param {number} place
     * @param {string} property
     */
    value(place, property) {
        return this.rows[place][this.properties.indexOf(property)] ?? '';
    }

    /** @param {number} place */
    isInline(place) {
        return this.rows[place].length < this.properties.length;
    }

    /** @param {number} place */
    scrolls(place) {
        return /auto|scroll/.test(this.value(place, 'overflow-x') + this.value(place, 'overflow-y'));
    }
}

/** @typedef {{style: number, marks: string}} Styling An element's row in the table, and the marks for its ::before and ::after. */

/** @type {(element: Element, styles: StyleTable) => Styling} */
function readStyling(element, styles) {
    const style = styles.add(element);
    let marks = '';
    if (styles.isInline(style) && !attribute(element, 'class')?.trim()) return { style, marks };
    for (const pseudo of ['::before', '::after']) {
        const generated = getComputedStyle(element, pseudo);
        const { content } = generated;
        if (content === 'none' || generated.display === 'none') continue;
        const paints = generated.backgroundImage !== 'none' || generated.backgroundColor !== 'rgba(0, 0, 0, 0)';
        if (paints || content !== '""') marks += 'g';
        if (/absolute|fixed/.test(generated.position)) marks += paints ? 'lp' : 'l';
    }
    return { style, marks };
}
