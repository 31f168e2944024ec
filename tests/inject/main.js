// Puts each of cases.js into the document, a shadow root and a frame. tests/e2e/cases/elements.py runs it.
import { documentIn, shieldForms, shieldFormsInShadowRoots } from '../../inject/element/forms.js';
import { clickPointOf } from '../../inject/element/hit.js';
import { accessibleName, hasName, labelOf, nameOf, wordsOf } from '../../inject/element/name.js';
import { viewportOf } from '../../inject/element/place.js';
import { controlsOfKind, isDisabled, roleOf } from '../../inject/element/role.js';
import { findBySelector, idOf, selectorOf } from '../../inject/element/selector.js';
import { queryAll } from '../../inject/element/tree.js';
import * as visibility from '../../inject/element/visibility.js';
import { cases, frames } from './cases.js';

const KINDS = /** @type {const} */ (['link', 'button', 'opener', 'toggle', 'option', 'field', 'editor']);
const DEGREES = {
    rendered: visibility.isRendered,
    shown: visibility.isShown,
    visible: visibility.isVisible,
    opaque: visibility.isOpaque,
    presented: visibility.isPresented,
    accessible: visibility.isAccessible,
};

/** @type {(element: Element, options: Parameters<typeof clickPointOf>[1]) => string} From the corner of its frame. */
function clickInWords(element, options) {
    const { x, y, isCovered } = clickPointOf(element, options);
    const corner = viewportOf(element);
    return isCovered ? 'covered' : `${Math.round(x - corner.x)} ${Math.round(y - corner.y)}`;
}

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
        visibility.walkInSight((layout) => !(isExposed ||= layout.element === element && layout.isExposed));
        return isExposed;
    },
    click: (element) => clickInWords(element, { intercepts: (inner) => inner.matches('a') }),
    clickAtOffset: (element) => clickInWords(element, { offset: { x: 10, y: 5 } }),
    selector: (element) => selectorOf(element).replace(/^(div#host|iframe#place) >>> /, ''),
    isFoundBySelector: (element) => findBySelector(selectorOf(element)).includes(element),
    keepsId: (element) => idOf(element) === idOf(queryAll(document, '[it]')[0]),
};

// Elsewhere and larger than the window, so that a measure taken from the wrong one shows.
const frame = document.documentElement.appendChild(document.createElement('iframe'));
frame.id = 'place';
const FRAME_STYLE = 'position: absolute; left: 30px; top: 20px; width: 2000px; height: 900px; padding: 5px';

/** @type {Record<string, () => Element | ShadowRoot>} Each gives what is to hold a snippet. */
const PLACES = {
    document: () => document.body,
    'shadow root'() {
        document.body.innerHTML = '<div id="host"></div>';
        return document.body.children[0].attachShadow({ mode: 'open' });
    },
    frame() {
        document.body.innerHTML = '';
        frame.style.cssText = FRAME_STYLE;
        return /** @type {Document} */ (documentIn(frame)).body;
    },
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

/** Which frames are entered, and where a click on the button in them goes. */
async function wrongAboutFrames() {
    const wrong = [];
    for (const [html, wanted] of frames) {
        document.body.innerHTML = html;
        const loading = [...document.body.querySelectorAll('iframe[srcdoc]')];
        await Promise.all(loading.map((each) => new Promise((onload) => Object.assign(each, { onload }))));
        const [button] = queryAll(document, 'button');
        const point = button && clickPointOf(button);
        const got = button ? `${selectorOf(button)} ${point.isCovered ? 'covered' : `${point.x} ${point.y}`}` : 'out';
        if (got !== wanted) wrong.push(`${html}: "${got}", and not "${wanted}"`);
        if (button && !(button instanceof HTMLButtonElement)) wrong.push(`${html}: its button is no HTMLButtonElement`);
    }
    return wrong;
}

/** Returns how many answers it compared, and those that were wrong. */
export async function run() {
    shieldFormsInShadowRoots();
    await new Promise((onload) => Object.assign(frame, { onload, srcdoc: '<!doctype html>' }));
    const wrong = await wrongAboutFrames();
    const ids = new Set();
    let count = 0;
    for (const [html, expected] of cases) {
        for (const [place, prepare] of Object.entries(PLACES)) {
            frame.style.cssText = 'display: none';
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
            documentIn(frame)?.body.replaceChildren();
            if (ids.has(id)) wrong.push(`${html} in a ${place}: its id is not its own`);
            ids.add(id);
            await null; // The library keeps some answers until its caller waits.
        }
    }
    return { count, wrong };
}
