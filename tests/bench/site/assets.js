// The files that both sites have: photos, the stylesheet, robots.txt and sitemap.xml.
import { PNG } from 'pngjs';

/** @typedef {import('./server.js').File} File */

const STYLES = `body { font: 16px/1.5 sans-serif; margin: 0 auto; max-width: 48rem; }
nav { border-bottom: 1px solid #ccc; padding: 1rem 0; }
img { margin-right: 0.5rem; }
ul { columns: 3; }
`;

/** @returns {File} */
function drawPhoto() {
    const png = new PNG({ width: 160, height: 120 });
    png.data.forEach((_, at) => (png.data[at] = at % 4 === 3 ? 255 : (at * at) >> 12));
    return { type: 'image/png', body: PNG.sync.write(png), cacheable: true };
}

/**
 * @param {import('./pages.js').Page[]} pages
 * @param {string} origin
 * @returns {Map<string, File>}
 */
export function commonFiles(pages, origin) {
    const entries = pages.map(({ copy }) => `<url><loc>${origin}${copy.path}</loc></url>\n`).join('');
    const sitemap = `<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n${entries}</urlset>\n`;
    const photo = drawPhoto();
    const files = new Map([
        ['/photos/card.png', photo],
        ['/assets/site.css', { type: 'text/css', body: STYLES, cacheable: true }],
        ['/robots.txt', { type: 'text/plain', body: `Sitemap: ${origin}/sitemap.xml\n` }],
        ['/sitemap.xml', { type: 'application/xml', body: sitemap }],
    ]);
    for (const { src } of pages.flatMap(({ data }) => data.images)) {
        if (src.startsWith('/photos/')) files.set(src, photo);
    }
    return files;
}
