// Puts each of cases.js into the document, a shadow root and a frame. tests/e2e/cases/elements.py runs it.
import { documentIn, shieldForms, shieldFormsInShadowRoots } from '../../inject/element/forms.js';
import { clickPointOf } from '../../inject/element/hit.js';
import { accessibleName, hasName, labelOf, nameOf, wordsOf } from '../../inject/element/name.js';
import { controlsOfKind, isDisabled, roleOf } from '../../inject/element/role.js';
import { findBySelector, idOf, selectorOf } from '../../inject/element/selector.js';
import { queryAll } from '../../inject/element/tree.js';
import * as visibility from '../../inject/element/visibility.js';
import { cases } from './cases.js';

const KINDS = /** @type {const} */ (['link', 'button', 'opener', 'toggle', 'option', 'field', 'editor']);
const DEGREES = {
    rendered: visibility.isRendered,
    shown: visibility.isShown,
    visible: visibility.isVisible,
    opaque: visibility.isOpaque,
    presented: visibility.isPresented,
    accessible: visibility.isAccessible,
};

/** @type {(point: {x: number, y: number, isCovered: boolean}) => string} */
const inWords = ({ x, y, isCovered }) => (isCovered ? 'covered' : `${Math.round(x)} ${Math.round(y)}`);

/** @type {Record<string, (element: Element) => unknown>} */
const QUESTIONS = {
    role: roleOf,
    kinds: (element) => KINDS.filter((kind) => element.matches(controlsOfKind(kind))).join(' '),
    disabled: (element) =>
        /** @type {const} */ (['native', 'declared', 'styled']).filter((by) => isDisabled(element, by)).join(' '),
    accessibleName,
    hasName,
    name: nameOf,
    words: wordsOf,
    label: labelOf,
    degrees: (element) =>
        Object.entries(DEGREES)
            .flatMap(([name, holds]) => (holds(element) ? name : []))
            .join(' '),
    presented: visibility.isPresented,
    concealed: visibility.isConcealed,
    onPage: visibility.isOnPage,
    exposed(element) {
        let isExposed = false;
        visibility.walkInSight(
            (layout) => !(isExposed ||= layout.element === element && layout.isExposed),
            element.ownerDocument,
        );
        return isExposed;
    },
    click: (element) => inWords(clickPointOf(element, { intercepts: (inner) => inner.matches('a') })),
    clickAtOffset: (element) => inWords(clickPointOf(element, { offset: { x: 10, y: 5 } })),
    selector: (element) => selectorOf(element).replace('div#host >>> ', ''),
    isFoundBySelector: (element) => findBySelector(selectorOf(element), element.ownerDocument).includes(element),
    keepsId: (element) => idOf(element) === idOf(queryAll(element.ownerDocument, '[it]')[0]),
};

// Elsewhere and larger than the window, so that a measure taken from the wrong one shows.
const frame = document.documentElement.appendChild(document.createElement('iframe'));
frame.style.cssText = 'position: absolute; left: 250px; top: 250px; width: 2000px; height: 900px';

/** @type {Record<string, () => Element | ShadowRoot>} Each gives what is to hold a snippet. */
const PLACES = {
    document: () => document.body,
    'shadow root'() {
        document.body.innerHTML = '<div id="host"></div>';
        return document.body.children[0].attachShadow({ mode: 'open' });
    },
    frame: () => /** @type {Document} */ (documentIn(frame)).body,
};

/** @type {(holder: Element | ShadowRoot, html: string) => Element} */
function insert(holder, html) {
    holder.setHTMLUnsafe(html);
    // As when a call from the C side begins, and when it enters a frame.
    shieldForms();
    documentIn(frame);
    const [element] = queryAll(holder.ownerDocument, '[it]');
    if (element.hasAttribute('data-labelled-by-script'))
        Reflect.set(element, 'ariaLabelledByElements', [element.nextElementSibling]);
    return element;
}

/** Returns how many answers it compared, and those that were wrong. */
export async function run() {
    shieldFormsInShadowRoots();
    const wrong = [];
    const ids = new Set();
    let count = 0;
    for (const [html, expected] of cases) {
        for (const [place, prepare] of Object.entries(PLACES)) {
            const element = insert(prepare(), html);
            for (const [question, wanted] of Object.entries({
                ...expected,
                isFoundBySelector: true,
                keepsId: true,
            })) {
                const got = QUESTIONS[question](element);
                if (got !== wanted) wrong.push(`${html} in a ${place}: ${question} is "${got}", and not "${wanted}"`);
                count++;
            }
            const id = idOf(element);
            element.remove();
            if (ids.has(id)) wrong.push(`${html} in a ${place}: its id is not its own`);
            ids.add(id);
            await null; // The library keeps some answers until its caller waits.
        }
    }
    return { count, wrong };
}
