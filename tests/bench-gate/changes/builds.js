// Regressions that come from the build and from dependencies.
import { PurgeCSS } from 'purgecss';
import { packaged, picture } from '../release.js';

/**
 * Drops the rules of a stylesheet that these source files do not use.
 * @param {import('../release.js').Release} release
 * @param {string} sheet
 * @param {string[]} sources
 */
export async function purge(release, sheet, sources) {
    const content = sources.map((path) => ({ raw: release.text(path), extension: 'html' }));
    const [{ css }] = await new PurgeCSS().purge({ content, css: [{ raw: release.text(sheet) }] });
    release.files.set(sheet, css);
}

/** @type {import('../release.js').Change[]} */
export const BUILD_REGRESSIONS = [
    {
        name: 'purge-misses-pages',
        what: 'PurgeCSS is given the layout and the card, but not the pages',
        apply: (r) => purge(r, 'vendor/bootstrap.css', ['layout.html', 'card.html', 'vendor/bootstrap.js']),
    },
    {
        name: 'class-renamed',
        what: 'A class is renamed in the stylesheet alone',
        apply: (r) => r.edit('site.css', '.chip', '.filter-chip'),
    },
    {
        name: 'block-renamed',
        what: "The plans' classes get a prefix in the stylesheet alone",
        apply: (r) => r.edit('site.css', '.plan', '.club-plan'),
    },
    {
        name: 'other-major',
        what: 'The lock file resolves Bootstrap 4 for markup written for 5',
        apply: (r) => r.files.set('vendor/bootstrap.css', packaged('bootstrap4/dist/css/bootstrap.min.css')),
    },
    {
        name: 'grid-only',
        what: "Only Bootstrap's grid is imported",
        apply: (r) => r.files.set('vendor/bootstrap.css', packaged('bootstrap/dist/css/bootstrap-grid.min.css')),
    },
    {
        name: 'sheet-missing',
        what: 'The stylesheet gets a hashed name that the layout does not know',
        apply: (r) => r.files.set('site-4f9a1c.css', r.text('site.css')).delete('site.css'),
    },
    {
        name: 'icons-dropped',
        what: "The icon font's stylesheet is no longer linked",
        apply: (r) => r.edit('layout.html', /<link.*bootstrap-icons.*/g, ''),
    },
    {
        name: 'raw-photo',
        what: 'The hero photo is shipped as it came from the camera',
        apply: (r) => r.files.set('img/hero.png', picture('hero', 2400, 900, 16)),
    },
];
