// Builds the static twin: the SPA's pages, rendered ahead of time.
import { createElement as h } from 'react';
import { commonFiles } from './assets.js';
import { htmlFile } from './shell.js';
import { Article, Layout, NotFound, Tags } from './view.js';

const SAVING = "document.querySelector('button').onclick = ({ target }) => (target.textContent = 'Saved');";
const FAULT_SCRIPTS = new Map([
    ['console/error', "console.error('The map failed to start')"],
    ['console/exception', "throw new Error('The map failed to start')"],
]);

/** @type {import('./server.js').Builder} */
export async function buildStatic(pages, origin) {
    const files = commonFiles(pages, origin);
    for (const { copy, data } of pages) {
        const script = SAVING + (FAULT_SCRIPTS.get(copy.fault ?? '') ?? '');
        const file = htmlFile(
            h(Tags, { copy, origin }),
            h(Layout, null, h(Article, { copy, data })),
            h('script', { dangerouslySetInnerHTML: { __html: script } }),
        );
        files.set(copy.path, file);
    }
    return { files, notFound: htmlFile(h(Layout, null, h(NotFound))) };
}
