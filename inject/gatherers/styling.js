// The respects in which most of the page's text differs from the browser's defaults.
import { hasBackground } from '../collector/drawn.js';
import { keptForThisTurn, styleOf } from '../element.js';
/** @import { Gatherer } from './common.js' */

const MAX_STYLE_SAMPLES = 150;
const DEFAULT_FONT = /^"?(Times( New Roman)?|monospace)"?$/;
// Text and links, in the light and the dark colour scheme.
const DEFAULT_COLOURS = ['rgb(0, 0, 0)', 'rgb(0, 0, 238)', 'rgb(255, 255, 255)', 'rgb(158, 158, 255)'];
const DEFAULT_SIZES = ['16px', '32px', '24px', '18.72px', '13.28px', '10.72px', '13px', '13.3333px'];
const PADDED_BY_DEFAULT = new Set('dialog fieldset legend menu ol td th ul'.split(' '));

/** @type {(style: CSSStyleDeclaration) => Record<string, boolean>} */
const ownStyling = (style) => ({
    font: !DEFAULT_FONT.test(style.fontFamily),
    colour: !DEFAULT_COLOURS.includes(style.color),
    'text size': !DEFAULT_SIZES.includes(style.fontSize),
    'line height': style.lineHeight !== 'normal',
});

/** @type {(style: CSSStyleDeclaration, tag: string) => Record<string, boolean>} */
const boxStyling = (style, tag) => ({
    background: hasBackground(style),
    layout: /flex|grid/.test(style.display) || style.float !== 'none' || style.maxWidth !== 'none',
    spacing:
        (tag === 'body' && style.marginLeft !== '8px') || (style.paddingLeft !== '0px' && !PADDED_BY_DEFAULT.has(tag)),
});

/** @type {(aspects: Record<string, boolean>) => string[]} */
const namesOf = (aspects) => Object.keys(aspects).filter((name) => aspects[name]);

/** @type {(element: Element) => string[]} That of its box, and of those around it. */
const stylingAround = keptForThisTurn((element) => {
    const outer = element.parentElement ? stylingAround(element.parentElement) : [];
    return [...new Set([...outer, ...namesOf(boxStyling(getComputedStyle(element), element.localName))])];
});

/** @type {Gatherer} */
export const styling = ({ scan }) => {
    // The browser styles controls itself, and a highlighter styles code inline. A frame has its own stylesheets.
    const texts = scan.blocks.filter(
        ({ kind, place, element }) =>
            kind === 'text' && place.shown && !place.framed && !place.literal && !element.closest('button, svg'),
    );
    const samples = texts.filter((_, index) => index % Math.ceil(texts.length / MAX_STYLE_SAMPLES) === 0);
    const found = samples.flatMap(({ element }) =>
        namesOf(ownStyling(styleOf(element))).concat(stylingAround(element)),
    );
    const common = [...Map.groupBy(found, (name) => name)].filter(([, all]) => all.length * 2 >= samples.length);
    return samples.length > 0 ? common.sort().map(([text]) => ({ text })) : undefined;
};
