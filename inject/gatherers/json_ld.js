// The blocks of structured data, and whether they parse.
import { selectorOf } from '../element/selector.js';
import { tidy } from '../text.js';
import { MAX_LISTED } from './common.js';
/** @import { Gatherer } from './common.js' */

/** @type {(script: Element) => object} */
function describeJsonLd(script) {
    const source = script.textContent ?? '';
    const described = { excerpt: source.trim().slice(0, 200), selector: selectorOf(script) };
    try {
        const items = [JSON.parse(source)].flat();
        const typesOf = (/** @type {any} */ item) => [item?.['@type'] ?? []].flat();
        const graphs = items.flatMap((item) => item?.['@graph'] ?? []);
        return {
            ...described,
            lacksContext: items.some((item) => !item?.['@context']),
            lacksType: items.some((item) => !item?.['@type'] && !item?.['@graph']),
            types: [...items, ...graphs]
                .flatMap(typesOf)
                .slice(0, MAX_LISTED)
                .map((type) => tidy(`${type}`, 100)),
        };
    } catch (error) {
        return { ...described, error: tidy(/** @type {Error} */ (error).message) };
    }
}

/** @type {Gatherer} */
export const json_ld = ({ scan, limited }) => {
    const scripts = scan.roots.flatMap((root) => [...root.querySelectorAll('script[type="application/ld+json" i]')]);
    return limited('JSON-LD blocks', scripts, MAX_LISTED).map(describeJsonLd);
};
