// A small number for each element, by which all passes name it for as long as its document lives.
import { shielded } from './forms.js';

// The page does not see a property that is set in the isolated world, and the proxy of a form shares it with the form.
const ID = Symbol('id');

/** @type {Element[]} */
const elements = [];

/** @type {(element: Element & {[ID]?: number}) => number} From 1. */
export const idOf = (element) => (element[ID] ??= elements.push(element));

/** @type {(id: number) => Element | null} Null once it has left its document. */
export function elementById(id) {
    const element = shielded(elements[id - 1]);
    return element?.isConnected ? element : null;
}
