// The report's data block, and what the other scripts share. They are joined into one module.
/* exported pages, roots, texts, find, findAll, field, element, button, counted, pagesOf */

/**
 * A Ref is an index into `texts`. A root's first cause explains its others.
 * @typedef {number} Ref
 * @typedef {[status: number, link: Ref, productionLink: Ref, label: Ref, title: Ref]} Page
 * @typedef {[page: number, subject: Ref, note: Ref, ...labelsAndEvidence: Ref[]]} Finding
 * @typedef {[findings: Finding[], heading: Ref, subject: Ref, anchor: Ref, location: Ref, rule: Ref, title: Ref,
 *     fix: Ref, meaning: Ref, isOneCauseOfItsRule: number]} Cause
 * @typedef {[causes: Cause[], section: number, severity: Ref, state: Ref]} Root
 * @typedef {{root: Root, causes: Cause[]}} Shown A root, and its causes on the pages that pass the filters.
 */

/**
 * @param {string} selector
 * @param {ParentNode} root
 */
function find(selector, root = document) {
    return /** @type {HTMLElement} */ (root.querySelector(selector));
}

/**
 * @param {string} selector
 * @param {ParentNode} root
 */
function findAll(selector, root = document) {
    return /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);
}

/** @param {string} id */
function field(id) {
    return /** @type {HTMLInputElement} */ (find(`#${id}`));
}

/** @type {{ pages: Page[], roots: Root[], texts: string[] }} */
const { pages, roots, texts } = JSON.parse(find('#data').textContent ?? '');

/**
 * Strings among the children become text nodes, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
function element(tag, className, ...children) {
    const node = document.createElement(tag);
    if (className) node.className = className;
    node.append(...children);
    return node;
}

/**
 * @param {string} className
 * @param {string} label
 * @param {() => void} onPress
 */
function button(className, label, onPress) {
    const node = Object.assign(element('button', className, label), { type: 'button' });
    node.addEventListener('click', onPress);
    return node;
}

/**
 * @param {number} count
 * @param {string} noun
 */
function counted(count, noun) {
    return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** @param {Cause[]} causes */
function pagesOf(causes) {
    return new Set(causes.flatMap(([findings]) => findings.map(([page]) => page)));
}
