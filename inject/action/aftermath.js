// What the last press opened, or where it led, so that Close and Back can go on from there without pressing again.
import { closestOf, elementAt, isPresented, isWithin, parentOf, queryAll, styleOf, walkInSight } from '../element.js';
import { routeOf } from './target.js';
/** @import { Snapshot } from './changes.js' */
/** @import { Control } from './controls.js' */

/**
 * @typedef {object} Layer A dialog or a menu.
 * @property {Element} element
 * @property {Element[]} signs While most of these are in sight, it is open.
 */

const LAYERS = 'dialog[open], :popover-open, [role=dialog], [role=alertdialog], [aria-modal=true], [role=menu]';
// These go away by themselves, and the options of a field are chosen from.
const PASSING =
    '[role=alert], [role=status], [role=tooltip], [role=listbox], [class*=toast i], [class*=snackbar i], [class*=tooltip i]';
const MIN_VEIL_SHARE = 0.9;

/** The page before the press. */
export const start = {
    route: '',
    historyIndex: 0,
    /** @type {Snapshot} */
    shown: new Map(),
    /** @type {Set<Element>} Its controls, and the layers that were open. */
    known: new Set(),
    wasVeiled: false,
};

/** @type {Layer | null} */
let opened = null;

/** @type {() => number} */
export const historyIndex = () => Reflect.get(window, 'navigation')?.currentEntry?.index ?? -1;

export function elementsInSight() {
    /** @type {Set<Element>} */
    const seen = new Set();
    walkInSight(({ element, style, isExposed }) => {
        if (isExposed && style.opacity !== '0') seen.add(element);
        return true;
    });
    return seen;
}

/** Whether something lies over the whole window, as a dialog's backdrop does. */
function isVeiled() {
    const fills = (/** @type {Element} */ element) => {
        const { width, height } = element.getBoundingClientRect();
        return styleOf(element).position === 'fixed' && width * height > innerWidth * innerHeight * MIN_VEIL_SHARE;
    };
    return closestOf(elementAt({ x: innerWidth / 2, y: innerHeight / 2 }), fills) !== null;
}

const openLayers = () => queryAll(document, LAYERS).filter(isPresented);

/** @type {(controls: Set<Element>, shown: Snapshot) => void} */
export function noteStart(controls, shown) {
    const known = new Set([...controls, ...openLayers()]);
    Object.assign(start, { route: routeOf(), historyIndex: historyIndex(), shown, known, wasVeiled: isVeiled() });
    opened = null;
}

/** @type {(sign: Element, holders: Set<Element>) => Element | null} The outermost that floats, and holds nothing old. */
function floatingAround(sign, holders) {
    let found = null;
    for (let outer = /** @type {Element | null} */ (sign); outer && !holders.has(outer); outer = parentOf(outer)) {
        if (outer.matches(PASSING)) return null;
        if (/fixed|absolute/.test(styleOf(outer).position) && (outer !== sign || sign.matches(LAYERS))) found = outer;
    }
    return found;
}

/** @type {(controls: Control[]) => Layer | null} Notes the one that has come since the start, given those now in sight. */
export function noteOpened(controls) {
    const all = [...openLayers(), ...controls.map(({ element }) => element)];
    const fresh = all.filter((element) => !start.known.has(element));
    /** @type {Set<Element>} */
    const holders = new Set([document.body, document.documentElement]);
    for (const old of fresh.length > 0 ? all.filter((element) => start.known.has(element)) : [])
        closestOf(old, (outer) => holders.has(outer) || !holders.add(outer));
    const floats = fresh.flatMap((sign) => floatingAround(sign, holders) ?? []);
    // A backdrop that takes a click is a layer too, but an empty one.
    const element = floats.find((each) => each.childElementCount > 0) ?? floats[0];
    opened = element ? { element, signs: fresh.filter((sign) => isWithin(sign, element)) } : null;
    return opened;
}

/** @type {(layer: Layer) => boolean} A backdrop that is left behind keeps a visitor out as much as its dialog did. */
export function isOpen({ signs }) {
    const seen = elementsInSight();
    return signs.filter((sign) => seen.has(sign)).length * 2 > signs.length || (!start.wasVeiled && isVeiled());
}

export const openedLayer = () => opened;

/** @type {(verb: string) => boolean} Whether the page is as that verb needs it after a press. */
export function isReadyFor(verb) {
    if (verb === 'back') return routeOf() !== start.route;
    return (verb === 'dismiss' || verb === 'escape') && opened !== null && isOpen(opened);
}
