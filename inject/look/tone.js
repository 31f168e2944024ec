// Tells a light page from a dark one, so that a press on a theme's switch can be noticed.

const MAX_DEPTH = 12;
const MAX_CHILDREN = 30;

/** @type {(colour: string) => 'dark' | 'light' | undefined} Undefined if it is mostly transparent. */
function shadeOf(colour) {
    const [first = 0, second = 0, third = 0, alpha = 1] = (colour.match(/-?[\d.]+(e-?\d+)?/g) ?? []).map(Number);
    if (alpha < 0.9) return undefined;
    const mean = (first + second + third) / 3;
    const lightness = { rgb: mean / 255, col: mean, okl: first }[colour.slice(0, 3)] ?? first / 100;
    return lightness < 0.5 ? 'dark' : 'light';
}

/** @type {(element: Element) => boolean} A backdrop has no text. */
const holdsThePage = (element) =>
    element.clientWidth > innerWidth / 2 &&
    element.clientHeight > Math.min(innerHeight, element.parentElement?.clientHeight ?? 0) / 2 &&
    element.firstElementChild !== null &&
    !element.matches('dialog, [role$=dialog]');

/**
 * The shades of the background and of the text, as in "dark on light". They are read from the elements that hold the
 * whole page. Both count, since a broken theme may turn only one.
 */
export function toneOfPage() {
    let [ink, ground] = ['dark', 'light'];
    /** @type {Element | undefined} */
    let holder = document.documentElement;
    for (let depth = 0; holder && depth < MAX_DEPTH; depth++) {
        const style = getComputedStyle(holder);
        ink = shadeOf(style.color) ?? ink;
        ground = shadeOf(style.backgroundColor) ?? ground;
        holder = depth === 0 ? document.body : [...holder.children].slice(0, MAX_CHILDREN).find(holdsThePage);
    }
    return `${ink} on ${ground}`;
}
