// Reads computed styles, and what an element's ::before and ::after paint.
import { TRANSPARENT, hasBackground } from '../collector/drawn.js';

const BORDER_SIDES = ['top', 'right', 'bottom', 'left'];

/** @param {Element} element */
const generatedStyles = (element) =>
    ['::before', '::after']
        .map((pseudo) => getComputedStyle(element, pseudo))
        .filter((style) => style.content !== 'none' && style.display !== 'none');

/**
 * Its backgrounds, borders and text. A colour that follows the element's is not a change of its own.
 * @type {(style: CSSStyleDeclaration, own: CSSStyleDeclaration) => string[]}
 */
function paintOf(style, own) {
    const isFlattened = /^matrix\((0, 0,|[^,]*, [^,]*, 0, 0,)/.test(style.transform);
    if (style.visibility !== 'visible' || style.opacity === '0' || isFlattened) return [];
    const named = (/** @type {string} */ colour) => (colour === own.color ? 'currentcolor' : colour);
    const hasText = !/^"\s*"$/.test(style.content);
    const hasContent = style.display === 'inline' ? hasText : ![style.width, style.height].includes('0px');
    const fills = hasContent || style.padding !== '0px' ? [named(style.backgroundColor), style.backgroundImage] : [];
    const borders = BORDER_SIDES.filter((side) => style.getPropertyValue(`border-${side}-width`) !== '0px').map(
        (side) => named(style.getPropertyValue(`border-${side}-color`)),
    );
    const paints = [...fills, ...borders, hasText ? named(style.color) : 'none'];
    return [...new Set(paints)].filter((paint) => paint !== 'none' && paint !== TRANSPARENT);
}

/**
 * The edges of those that paint and are positioned absolutely, from the inner corner of what they are positioned in.
 * @param {Element} element
 */
export function layersOf(element) {
    const own = getComputedStyle(element);
    return generatedStyles(element)
        .filter((style) => style.position === 'absolute' && paintOf(style, own).length > 0)
        .flatMap((style) => {
            /** @type {(...names: string[]) => number} */
            const sum = (...names) =>
                names.reduce((total, name) => total + (parseFloat(style.getPropertyValue(name)) || 0), 0);
            /** @type {(size: string, ...sides: string[]) => number} */
            const outer = (size, ...sides) =>
                style.boxSizing === 'border-box'
                    ? sum(size)
                    : sum(size, ...sides.flatMap((side) => [`padding-${side}`, `border-${side}-width`]));
            const { e: across, f: down } = new DOMMatrix(style.transform);
            const [left, top] = [sum('left', 'margin-left') + across, sum('top', 'margin-top') + down];
            return [left, top, left + outer('width', 'left', 'right'), top + outer('height', 'top', 'bottom')];
        });
}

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
const isRunOfText = (element, style) => style.display === 'inline' && !REPLACED_TAGS.has(element.localName);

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
        const read = (/** @type {string} */ name) =>
            LAID_OUT.has(name) ? String(typed.get(name) ?? '') : style.getPropertyValue(name);
        const names = isRunOfText(element, style) ? this.inlineProperties : this.properties;
        const values = names.map((name) => (name === DECORATION ? decoration : read(name)).slice(0, 400));
        const key = values.join('\n');
        const known = this.#indexes.get(key);
        if (known !== undefined) return known;
        this.#indexes.set(key, this.rows.length);
        this.rows.push(values.map((value) => value.replace(MODERN_COLOUR, (colour) => this.#toRgb(colour))));
        return this.rows.length - 1;
    }

    /** @type {(index: number, changes: Record<string, string>) => number} Adds a copy of a row, with other values. */
    addChanged(index, changes) {
        const changed = this.rows[index].map((value, at) => changes[this.properties[at]] ?? value);
        return (
            this.rows.push(
                changed.map((value) => value.slice(0, 400).replace(MODERN_COLOUR, (colour) => this.#toRgb(colour))),
            ) - 1
        );
    }

    /**
     * @param {number} index
     * @param {string} property
     */
    value(index, property) {
        return this.rows[index][this.properties.indexOf(property)] ?? '';
    }
}

/** @typedef {{style: number, flags: string[]}} Styling An element's row in the table, and the flags for its ::before and ::after. */

/** @type {(element: Element, styles: StyleTable) => Styling} */
export function readStyling(element, styles) {
    const own = getComputedStyle(element);
    if (isRunOfText(element, own) && !element.hasAttributes())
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
