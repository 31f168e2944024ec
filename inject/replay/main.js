// The entry for recorded steps, which run in the page's own world.
import { childFrame, documentStamp, prepareChange, tryStampedStep } from './steps.js';

const functions = { childFrame, documentStamp, tryStampedStep, prepareChange };

/** @param {{name: keyof typeof functions, argument: never}} call */
export default ({ name, argument }) => functions[name](argument);
