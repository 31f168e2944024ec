// Reads computed styles.
import { hasBackground } from '../collector/drawn.js';
import { attribute, tagOf } from '../element/tree.js';
import { generatedStyles, paintOf } from './decoration.js';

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

/** Stands among the properties for what ::before and ::after paint. */
const DECORATION = 'decoration';

/** @type {(element: Element, style: CSSStyleDeclaration) => boolean} */
const isRunOfText = (element, style) => style.display === 'inline' && !REPLACED_TAGS.has(tagOf(element));

/** @param {number} side */
export const newCanvas = (side) =>
    /** @type {OffscreenCanvasRenderingContext2D} */ (
        new OffscreenCanvas(side, side).getContext('2d', { willReadFrequently: true })
    );

/** The page's distinct styles. Values are as computed, not as laid out: "auto" and "50%" stay so. */
export class StyleTable {
    /** @type {string[][]} */
    rows = [];
    /** @type {Map<string, number>} */
    #indexes = new Map();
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

    /**
     * @param {Element} element
     * @param {CSSStyleDeclaration} style
     * @param {string} decoration
     */
    add(element, style, decoration) {
        const typed = element.computedStyleMap();
        const values = (isRunOfText(element, style) ? this.inlineProperties : this.properties).map((name) =>
            (name === DECORATION
                ? decoration
                : LAID_OUT.has(name)
                  ? String(typed.get(name) ?? '')
                  : style.getPropertyValue(name)
            ).slice(0, 400),
        );
        const key = values.join('\n');
        let index = this.#indexes.get(key);
        if (index === undefined) {
            index =
                this.rows.push(values.map((value) => value.replace(MODERN_COLOUR, (colour) => this.#toRgb(colour)))) -
                1;
            this.#indexes.set(key, index);
        }
        return index;
    }

    /**
     * @param {number} index
     * @param {string} property
     */
    value(index, property) {
        return this.rows[index][this.properties.indexOf(property)] ?? '';
    }

    /** @param {number} index */
    scrolls(index) {
        return /auto|scroll/.test(this.value(index, 'overflow-x') + this.value(index, 'overflow-y'));
    }
}

/** @typedef {{style: number, flags: string[]}} Styling An element's row in the table, and the flags for its ::before and ::after. */

/** @type {(element: Element, styles: StyleTable) => Styling} */
export function readStyling(element, styles) {
    const own = getComputedStyle(element);
    if (isRunOfText(element, own) && !attribute(element, 'class')?.trim())
        return { style: styles.add(element, own, ''), flags: [] };
    const generated = generatedStyles(element);
    const flags = [];
    for (const style of generated) {
        const paints = hasBackground(style);
        if (paints || style.content !== '""') flags.push('glyph');
        if (/absolute|fixed/.test(style.position)) flags.push('layer', ...(paints ? ['paintedLayer'] : []));
    }
    const decoration = generated.flatMap((style) => paintOf(style, own)).join(', ') || 'none';
    return { style: styles.add(element, own, decoration), flags };
}
