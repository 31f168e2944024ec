// What a form's markup says about who takes its submissions.
import { queryAll, selectorOf, tidy } from '../element.js';
import { MAX_LISTED, resolveUrl } from './common.js';
/** @import { Gatherer } from './common.js' */

const MAX_NAME_CHARS = 500;

/** @type {(form: Element, mark: string) => boolean} */
const hasMark = (form, mark) => form.hasAttribute(mark) && form.getAttribute(mark) !== 'false';

/** @type {Gatherer} Hidden ones too: a form that a script draws has a hidden twin in the HTML. */
export const forms = ({ limited }) =>
    limited('forms', queryAll(document, 'form'), MAX_LISTED).map((form) => ({
        name: tidy(form.getAttribute('name'), MAX_NAME_CHARS),
        nameField:
            /** @type {HTMLInputElement | null} */ (form.querySelector('input[name=form-name]'))?.value.slice(
                0,
                MAX_NAME_CHARS,
            ) ?? '',
        isMarked: hasMark(form, 'netlify') || hasMark(form, 'data-netlify'),
        action: resolveUrl(form.getAttribute('action'), form),
        selector: selectorOf(form),
    }));
