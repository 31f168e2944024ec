// The whole element library, for a module that needs a little of each part.
export * from './element/forms.js';
export * from './element/hit.js';
export * from './element/marks.js';
export * from './element/name.js';
export * from './element/place.js';
export * from './element/role.js';
export * from './element/selector.js';
export * from './element/tree.js';
export * from './element/visibility.js';
