// Reads computed styles, and what the page's stylesheets say beyond them.

/** getComputedStyle() gives these in pixels as laid out. It is the faster way to the others. */
const LAID_OUT = new Set(['width', 'height', 'margin', 'padding', 'transform', 'line-height', 'grid-template-columns', 'min-height']);

/** The page's distinct styles. Values are as computed, not as laid out: "auto" and "50%" stay so. */
class StyleTable {
  /** @type {string[][]} */
  rows = [];
  /** @type {Map<string, number>} */
  #places = new Map();
  #paint = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true }));

  /**
   * @param {string[]} properties
   * @param {number} inlineCount So many of them apply to a run of text.
   */
  constructor(properties, inlineCount) {
    this.properties = properties;
    this.inlineProperties = properties.slice(0, inlineCount);
  }

  /**
   * Has Chromium turn oklch() and its like into rgba().
   * @param {string} colour
   */
  #toRgb(colour) {
    const [opaque, alpha = '1'] = colour.slice(0, -1).split(' / ');
    this.#paint.fillStyle = `${opaque})`;
    this.#paint.fillRect(0, 0, 1, 1);
    return `rgba(${this.#paint.getImageData(0, 0, 1, 1).data.slice(0, 3).join(', ')}, ${alpha})`;
  }

  /**
   * @param {CSSStyleDeclaration} style
   * @param {Element} element
   */
  add(style, element) {
    const isRun = style.display === 'inline' && !element.matches('img, svg, canvas, iframe, video');
    const typed = element.computedStyleMap();
    const values = (isRun ? this.inlineProperties : this.properties).map((name) =>
      (LAID_OUT.has(name) ? String(typed.get(name) ?? '') : style.getPropertyValue(name)).slice(0, 400),
    );
    const key = values.join('\n');
    let place = this.#places.get(key);
    if (place === undefined) {
      const modern = /\b(?:oklch|oklab|lch|lab|color)\([^()]*\)/g;
      place = this.rows.push(values.map((value) => value.replace(modern, (colour) => this.#toRgb(colour)))) - 1;
      this.#places.set(key, place);
    }
    return place;
  }

  /**
   * @param {number} place
   * @param {string} property
   */
  value(place, property) {
    return this.rows[place][this.properties.indexOf(property)] ?? '';
  }

  /** @param {number} place */
  isInline(place) {
    return this.rows[place].length < this.properties.length;
  }

  /** @param {number} place */
  scrolls(place) {
    return /auto|scroll/.test(this.value(place, 'overflow-x') + this.value(place, 'overflow-y'));
  }
}

/**
 * Every style rule that can be read. `unread` counts the sheets from other origins, which cannot.
 * @param {(Document | ShadowRoot)[]} roots
 */
function readStyleRules(roots) {
  /** @type {CSSStyleRule[]} */
  const rules = [];
  let unread = 0;
  /** @type {Set<CSSStyleSheet | CSSGroupingRule | CSSStyleRule>} */
  const groups = new Set(roots.flatMap((root) => [...root.styleSheets, ...root.adoptedStyleSheets]));
  for (const group of groups) {
    try {
      for (const rule of group.cssRules) {
        if (rule instanceof CSSStyleRule) rules.push(rule);
        if (rule instanceof CSSImportRule && rule.styleSheet) groups.add(rule.styleSheet);
        else if (rule instanceof CSSGroupingRule || (rule instanceof CSSStyleRule && rule.cssRules.length > 0)) groups.add(rule);
      }
    } catch {
      unread++;
    }
  }
  return { rules, unread };
}

const PASSING_STATE = /(?<!\\):(?:hover|focus(?:-within|-visible)?|active|checked|target|disabled)\b/g;

/**
 * The classes on the page that some rule styles at rest.
 * @param {CSSStyleRule[]} rules
 * @param {Drawing} drawing
 */
function styledClasses(rules, drawing) {
  const styled = new Set();
  for (const selector of rules.flatMap((rule) => rule.selectorText.split(/(?<!\\), /))) {
    const subject = selector.slice(selector.lastIndexOf(' ') + 1);
    if (subject.search(PASSING_STATE) >= 0) continue;
    for (const [, name] of subject.matchAll(/\.((?:\\.|[^\s.:#[\](),\\])+)/g)) styled.add(name.replace(/\\(.)/g, '$1'));
  }
  return [...new Set(drawing.drawn.flatMap((drawn) => drawn.classes?.split(' ') ?? []))].filter((name) => styled.has(name));
}

/**
 * Marks the elements whose display (D), opacity or visibility (O), or place (P) a rule changes while another
 * element is pointed at, focused or ticked.
 * @param {CSSStyleRule[]} rules
 * @param {Drawing} drawing
 */
function markSwitched(rules, drawing) {
  const switches = { D: ['display'], O: ['opacity', 'visibility'], P: ['transform', 'translate', 'max-height', 'left', 'top'] };
  for (const rule of rules) {
    if (!/:(?:hover|focus-within|checked)\b[^,]*[ )]/.test(rule.selectorText)) continue;
    const selectors = rule.selectorText.split(/(?<!\\), /).filter((one) => /:(?:hover|focus-within|checked)\b.*[ )]/.test(one));
    for (const [mark, properties] of Object.entries(switches)) {
      if (!properties.some((name) => rule.style.getPropertyValue(name))) continue;
      try {
        markElements(drawing, document.querySelectorAll(selectors.join().replace(PASSING_STATE, ':is(*)')), mark);
      } catch {
        // A selector list that was split inside its brackets.
      }
    }
  }
}
