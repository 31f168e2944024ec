// Reads what an element's ::before and ::after paint, and where.
import { TRANSPARENT } from '../collector/drawn.js';

const BORDER_SIDES = ['top', 'right', 'bottom', 'left'];

/** @param {Element} element */
export const generatedStyles = (element) =>
    ['::before', '::after']
        .map((pseudo) => getComputedStyle(element, pseudo))
        .filter((style) => style.content !== 'none' && style.display !== 'none');

/**
 * Its backgrounds, borders and text. A colour that follows the element's is not a change of its own.
 * @type {(style: CSSStyleDeclaration, own: CSSStyleDeclaration) => string[]}
 */
export function paintOf(style, own) {
    if (
        style.visibility !== 'visible' ||
        style.opacity === '0' ||
        /^matrix\((0, 0,|[^,]*, [^,]*, 0, 0,)/.test(style.transform)
    )
        return [];
    const named = (/** @type {string} */ colour) => (colour === own.color ? 'currentcolor' : colour);
    const hasText = !/^"\s*"$/.test(style.content);
    const isEmpty =
        style.display === 'inline'
            ? !hasText && style.padding === '0px'
            : [style.width, style.height].includes('0px') && style.padding === '0px';
    const fills = isEmpty ? [] : [named(style.backgroundColor), style.backgroundImage];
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
