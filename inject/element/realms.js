// A frame has classes and functions of its own, so its elements are no instances of this window's `Element`. Once a
// frame is entered, this window's are made to accept what is the frame's. So no other script has to care.

let areJoined = false;

/** @this {Function} @param {unknown} value */
function isOfClassInAnyFrame(value) {
    if (Function.prototype[Symbol.hasInstance].call(this, value)) return true;
    if (typeof value !== 'object' || value instanceof Object) return false;
    for (let each = value; each; each = Object.getPrototypeOf(each))
        if (Reflect.get(each, Symbol.toStringTag) === this.name) return true;
    return false;
}

export function joinRealms() {
    if (areJoined) return;
    areJoined = true;
    // The classes that extend these inherit it.
    for (const base of [EventTarget, CSSRule, AnimationEffect, AnimationTimeline])
        Object.defineProperty(base, Symbol.hasInstance, { value: isOfClassInAnyFrame });
    // Only a frame's own function takes back the proxies that it hands out for forms.
    const own = getComputedStyle;
    window.getComputedStyle = (element, pseudo) => {
        const view = element.ownerDocument.defaultView ?? window;
        return view === window ? own(element, pseudo) : view.getComputedStyle(element, pseudo);
    };
}
