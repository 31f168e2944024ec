// Every text of the page in order, navigation and fields included, for seeing what took the place of what.
import { selectorOf } from '../element/selector.js';
import { attribute } from '../element/tree.js';
import { isShown } from '../element/visibility.js';
import { tidy } from '../text.js';
import { elementsOf } from './common.js';
import { headTexts } from './leaks.js';
import { MAX_BLOCKS } from './outline.js';
/** @import { Gatherer } from './common.js' */

const MAX_WORDING_CHARS = 400;
const MAX_WORDING_SELECTORS = 500;
const MAY_BE_LEFTOVER = /NaN|null|undefined|Invalid|missing|[{%?]|\w[._:]\w/;

/** @type {Gatherer} */
export const wording = ({ scan, limited }) => {
    const fields = elementsOf(scan, 'input', 'textarea').filter(isShown);
    const texts = [
        ...headTexts(),
        ...scan.blocks.map(({ words, element }) => ({ text: words, element })),
        ...fields.map((element) => ({
            text: attribute(element, element.matches('[type=submit], [type=button]') ? 'value' : 'placeholder'),
            element,
        })),
    ];
    let selectors = 0;
    const worded = texts
        .map(({ text, element }) => ({ text: tidy(text, MAX_WORDING_CHARS), element }))
        .filter(({ text }) => text !== '');
    return limited('blocks of content', worded, MAX_BLOCKS).map(({ text, element }) => ({
        text,
        selector: MAY_BE_LEFTOVER.test(text) && selectors++ < MAX_WORDING_SELECTORS ? selectorOf(element) : undefined,
    }));
};
