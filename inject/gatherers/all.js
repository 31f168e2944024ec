// The gatherers, under the names by which the C side asks for them.
export { findOverlay as overlay } from '../collector/overlay.js';
export { unlabelled, unnamed } from './accessibility.js';
export * from './charts.js';
export * from './content.js';
export * from './files.js';
export * from './forms.js';
export * from './head.js';
export * from './links.js';
export * from './lists.js';
export * from './styling.js';
export * from './texts.js';
