// The links, the anchors that links may name, and the links that lead nowhere.
/* exported hrefOf */

const MAX_LINKS = 50000;
const MAX_ANCHORS = 50000;

/** @type {(element: Element) => string | null} */
const hrefOf = (element) =>
    attribute(element, 'href') ?? (element instanceof SVGElement ? element.getAttributeNS('http://www.w3.org/1999/xlink', 'href') : null);

/** @type {(scan: Scan) => {element: Element, written: string, url: string}[]} */
const linksOf = (scan) =>
    elementsOf(scan, 'a', 'area').flatMap((element) => {
        const written = hrefOf(element);
        if (written === null || written.length > MAX_URL_CHARS) return [];
        return { element, written, url: element instanceof HTMLAnchorElement ? element.href : (resolveUrl(written) ?? '') };
    });

gatherers.links = ({ scan, limited }) => {
    /** @type {Map<string, string>} */
    const links = new Map();
    for (const { url, written } of linksOf(scan))
        if (written.trim() !== '' && url.startsWith('http') && !links.has(url)) links.set(url, written);
    const names = elementsOf(scan, 'a', 'area').flatMap((element) => attribute(element, 'name') || []);
    const anchors = [...new Set([...scan.anchors, ...names])];
    const isWhole = limited('anchors', anchors, MAX_ANCHORS).length === anchors.length;
    return {
        links: limited('links', [...links], MAX_LINKS),
        anchors: isWhole ? anchors.filter((id) => id.length <= MAX_URL_CHARS) : null,
    };
};

gatherers.placeholders = ({ scan, located }) => {
    const aimless = linksOf(scan).filter(({ written, url }) => written.trim() === '' || url.startsWith('javascript:'));
    const links = aimless.filter(({ element }) => attribute(element, 'role') !== 'button');
    return located('placeholder links', links.map(({ written, element }) => ({ text: tidy(written, 100), element })));
};
