// Raises the shield of forms.js for a form in a shadow root, which no script can reach but through this member.

const { get: readShadowRoot } = Object.getOwnPropertyDescriptor(Element.prototype, 'shadowRoot') ?? {};

Object.defineProperty(Element.prototype, 'shadowRoot', {
    get() {
        const root = readShadowRoot?.call(this);
        if (root) shieldForms(root);
        return root;
    },
});
