// What the C side may call, with sc_step_call(). Each takes one JSON value and returns one.
export { approach, childFrame, documentStamp } from './action/approach.js';
export { afterAction, beforeAction, justAfterAction } from './action/changes.js';
export { listControls } from './action/listing.js';
export { nextInput, startScript } from './action/script.js';
export { prepareField } from './action/target.js';
export { aimCamera, endPictures } from './collector/picture.js';
export { scrollThrough } from './collector/scroll.js';
export { settle } from './collector/settle.js';
export { stopPage } from './collector/shortcuts/stop_page.js';
export { nextFrame } from './collector/motion.js';
export { gather } from './gatherers/gather.js';
export { findViolations } from './gatherers/accessibility.js';
export { continueBlaming, elementToBlame, startBlaming } from './locate/blame.js';
export { gatherLook, nextLookPart } from './look/look.js';
export { surveySignIn } from './session/form.js';
export { sessionSigns } from './session/signs.js';
export { readStores } from './session/stores.js';
