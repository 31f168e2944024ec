// What a control may be listed for, besides pressing. The names are those of ScUse.
import { findChoices } from './scripts/choose.js';
import { findSearchFields } from './scripts/type.js';
/** @import { Control } from './controls.js' */

const MAX_OF_A_USE = 500;

/**
 * Those that are `onlyAtFirst` are not looked for again after an action, or in a narrow window.
 * @type {Record<string, {find: () => {element: Element, name?: string}[], onlyAtFirst?: boolean}>}
 */
const USES = {
    search: { find: findSearchFields },
    choice: { find: findChoices },
};

/** @type {(use: string) => Control[]} Those that are in sight. */
export const findForUse = (use) =>
    USES[use]
        .find()
        .slice(0, MAX_OF_A_USE)
        .map((found) => ({ ...found, use, link: null }));

/** @type {(options: {isLater: boolean}) => Control[]} */
export const findOtherUses = ({ isLater }) =>
    Object.keys(USES)
        .filter((use) => !(isLater && USES[use].onlyAtFirst))
        .flatMap(findForUse);
