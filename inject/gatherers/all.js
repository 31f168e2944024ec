// The gatherers, under the names by which the C side asks for them.
export { findOverlay as overlay } from '../collector/overlay.js';
export * from './content.js';
export * from './files.js';
export * from './garbled.js';
export * from './head.js';
export * from './images.js';
export * from './json_ld.js';
export * from './leaks.js';
export * from './links.js';
export * from './outline.js';
export * from './styling.js';
export * from './unnamed.js';
export * from './wording.js';
