// The report's data block, and what the other scripts share. They are joined into one module.
/* exported pages, groups, texts, find, findAll, field, element, button, counted */

/**
 * A Ref is an index into `texts`. A group's element names its index in `groups`.
 * @typedef {number} Ref
 * @typedef {[status: number, link: Ref, productionLink: Ref, label: Ref, title: Ref]} Page
 * @typedef {[page: number, subject: Ref, note: Ref, ...labelsAndEvidence: Ref[]]} Finding
 * @typedef {[findings: Finding[], heading: Ref, subject: Ref, anchor: Ref]} Cause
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

/** @type {{ pages: Page[], groups: Cause[][], texts: string[] }} */
const { pages, groups, texts } = JSON.parse(find('#data').textContent ?? '');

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
