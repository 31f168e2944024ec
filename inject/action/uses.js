// What a control may be listed for, besides pressing. The names are those of ScUse.
import { findFormTargets } from './form/find.js';
import { findHoverable } from './hoverable.js';
import { findChoices } from './scripts/choose.js';
import { findPage } from './scripts/tab.js';
import { findSearchFields } from './scripts/type.js';
/** @import { Control } from './controls.js' */

const MAX_OF_A_USE = 500;

/**
 * Those that are `onlyAtFirst` are not looked for again after an action, or in a narrow window.
 * @type {Record<string, {find: (options?: {isLater: boolean}) => {element: Element, name?: string}[], onlyAtFirst?: boolean}>}
 */
const USES = {
    page: { find: findPage, onlyAtFirst: true },
    hover: { find: findHoverable },
    search: { find: findSearchFields },
    choice: { find: findChoices },
    form: { find: findFormTargets },
};

/** @type {(use: string, options?: {isLater: boolean}) => Control[]} Those that are in sight. */
export const findForUse = (use, options) =>
    USES[use]
        .find(options)
        .slice(0, MAX_OF_A_USE)
        .map((found) => ({ ...found, use, link: null }));

/** @type {(options: {isLater: boolean}) => Control[]} */
export const findOtherUses = ({ isLater }) =>
    Object.keys(USES)
        .filter((use) => !(isLater && USES[use].onlyAtFirst))
        .flatMap((use) => findForUse(use, { isLater }));
