// A small number for each element, by which all passes name it for as long as its document lives.

// The page does not see a property that is set in the isolated world, and the proxy of a form shares it with the form.
const ID = Symbol('id');

let lastId = 0;

/** @type {(element: Element & {[ID]?: number}) => number} From 1. */
export const idOf = (element) => (element[ID] ??= ++lastId);
