// A form's fields hide its members: with <input name="matches">, form.matches is that field. On such a page the
// DOM is made to hand out a proxy in place of each form, which reads the real members, and to take it back as the
// original. So no other script has to care.

/** @type {(root: ParentNode) => boolean} */
const hidesFormMembers = (root) =>
    [...root.querySelectorAll('form :is(button, fieldset, img, input, object, output, select, textarea), [form]')].some(
        (field) => ['name', 'id'].some((key) => (field.getAttribute(key) ?? '') in HTMLElement.prototype),
    );

/**
 * The members of whatever gives out or takes in elements.
 * @param {any} scope A window.
 */
function listMembers(scope) {
    const elements = Object.getOwnPropertyNames(scope).filter((name) => /^((HTML|SVG|MathML)\w*)?Element$/.test(name));
    const others = `EventTarget Node CharacterData Text Document DocumentFragment ShadowRoot NodeList HTMLCollection TreeWalker
        Range AbstractRange Event MutationObserver MutationRecord KeyframeEffect XPathResult`;
    const owners = [...elements, ...others.split(/\s+/)].map((name) => scope[name].prototype);
    const members = owners.flatMap((owner) =>
        Object.entries(Object.getOwnPropertyDescriptors(owner))
            // A list's iterators are those of Array, and must go through its proxy.
            .filter(([name, { configurable }]) => configurable && !(name in Array.prototype))
            .map(([name, member]) => ({ owner, name, member })),
    );
    return [...members, { owner: scope, name: 'getComputedStyle', member: { value: scope.getComputedStyle } }];
}

/** @param {typeof window} scope */
function handOutProxies(scope) {
    const [proxies, targets] = [new WeakMap(), new WeakMap()];
    /** @type {ProxyHandler<any>} */
    const membersFirst = {
        get(target, key) {
            const prototype = Object.getPrototypeOf(target);
            return key in prototype ? Reflect.get(prototype, key, target) : toProxy(target[key]);
        },
    };
    /** @type {(value: any) => any} */
    function toProxy(value) {
        if (typeof value !== 'object' || value === null || targets.has(value)) return value;
        if (Array.isArray(value)) return value.map(toProxy);
        // A list needs one for its indexes.
        if (![scope.NodeList, scope.HTMLCollection, scope.HTMLFormElement].some((kind) => value instanceof kind))
            return value;
        if (!proxies.has(value)) {
            proxies.set(value, new Proxy(value, membersFirst));
            targets.set(proxies.get(value), value);
        }
        return proxies.get(value);
    }
    /** @type {(value: any) => any} */
    const toTarget = (value) => targets.get(value) ?? value;
    /** @type {(original: Function) => any} */
    const translating = (original) =>
        /** @this {unknown} */
        function (/** @type {unknown[]} */ ...args) {
            return toProxy(Reflect.apply(original, toTarget(this), args.map(toTarget)));
        };

    for (const { owner, name, member } of listMembers(scope)) {
        for (const [part, value] of Object.entries(member))
            if (typeof value === 'function') Reflect.set(member, part, translating(value));
        Object.defineProperty(owner, name, member);
    }
}

/** Marks a shielded window. A frame's own copy of these scripts and its parent's share it. */
const SHIELD = Symbol.for('sitecheck shield');

/**
 * The shield stays up. This runs before each call, after each turn of the page, and on entering a shadow root.
 * @param {ParentNode} root
 */
export function shieldForms(root = document) {
    const scope = /** @type {typeof window} */ (
        (root.ownerDocument ?? /** @type {Document} */ (root)).defaultView ?? window
    );
    if (SHIELD in scope || /** @type {Document} */ (root).forms?.length === 0 || !hidesFormMembers(root)) return;
    Reflect.set(scope, SHIELD, true);
    handOutProxies(scope);
}

/** @type {(frame: Element) => Document | null} The way into a frame. Null if it is of another origin. */
export function documentIn(frame) {
    const inner = /** @type {HTMLIFrameElement} */ (frame).contentDocument ?? null;
    if (inner) shieldForms(inner);
    return inner;
}

/** A form in a shadow root can only be reached through `shadowRoot`, so that is where it is noticed. */
export function shieldFormsInShadowRoots() {
    const { get } = Object.getOwnPropertyDescriptor(Element.prototype, 'shadowRoot') ?? {};
    Object.defineProperty(Element.prototype, 'shadowRoot', {
        get() {
            const root = get?.call(this);
            if (root) shieldForms(root);
            return root;
        },
    });
}
