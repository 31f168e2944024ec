// Builds the React SPA: a minified bundle, a chunk a route, and the JSON that each page fetches.
import { build } from 'esbuild';
import { createElement as h } from 'react';
import { commonFiles } from './assets.js';
import { htmlFile } from './shell.js';
import { Layout, NotFound } from './view.js';

/** @typedef {import('./pages.js').Page} Page */

/**
 * Makes `import('route:N')` give the copy of page N.
 * @param {Page[]} pages
 * @returns {import('esbuild').Plugin}
 */
function routeModules(pages) {
    return {
        name: 'routes',
        setup(bundler) {
            bundler.onResolve({ filter: /^route:/ }, ({ path }) => ({
                path: path.slice('route:'.length),
                namespace: 'route',
            }));
            bundler.onLoad({ filter: /./, namespace: 'route' }, ({ path }) => ({
                contents: `export default ${JSON.stringify(pages[Number(path)].copy)}`,
            }));
        },
    };
}

/** @param {Page[]} pages */
async function bundle(pages) {
    const chunks = pages.map(({ copy }, index) => `${JSON.stringify(copy.path)}: () => import('route:${index}')`);
    const { outputFiles } = await build({
        stdin: {
            contents: `import { start } from './app.js'; start({ ${chunks.join(', ')} });`,
            resolveDir: import.meta.dirname,
        },
        plugins: [routeModules(pages)],
        bundle: true,
        splitting: true,
        minify: true,
        format: 'esm',
        entryNames: 'app',
        outdir: '/assets',
        write: false,
    });
    return outputFiles;
}

/** @type {import('./server.js').Builder} */
export async function buildSpa(pages, origin) {
    const files = commonFiles(pages, origin);
    for (const { path, contents } of await bundle(pages)) {
        files.set(path, { type: 'text/javascript', body: contents, cacheable: true });
    }
    for (const { copy, data } of pages) {
        files.set(`/api${copy.path}`, { type: 'application/json', body: JSON.stringify(data) });
    }
    return {
        files,
        fallback: htmlFile(h('div', { id: 'root' }), h('script', { type: 'module', src: '/assets/app.js' })),
        notFound: htmlFile(h(Layout, null, h(NotFound))),
    };
}
