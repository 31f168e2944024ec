// A shortcut. Highlighted code has an element for each word, and those are most of a manual's elements. In a listing,
// one word of each style is looked at, and the last of each line, which shows how far that reaches.

let isSampling = false;

/** @param {boolean} shortcuts */
export function sampleMarks(shortcuts) {
    isSampling = shortcuts;
}

/** @typedef {Set<string> | null} Marks The styles that a listing has shown so far. Null outside one. */

/** @type {(tag: string, around: Marks) => Marks} Those for the children of an element. */
export const marksWithin = (tag, around) => around ?? (isSampling && tag === 'pre' ? new Set() : null);

/** @type {(parent: Element, children: Element[], marks: Marks) => Element[]} */
export function withoutRepeatedMarks(parent, children, marks) {
    if (!marks || children.length < 2) return children;
    const line = parent.getAttribute('class');
    return children.filter((child, at) => {
        if (child.localName !== 'span' || child.firstElementChild || at === children.length - 1) return true;
        let style = `${line}`;
        for (const name of child.getAttributeNames()) style += `\n${name}=${child.getAttribute(name)}`;
        return !marks.has(style) && marks.add(style);
    });
}
