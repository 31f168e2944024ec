// The HTML document around a page, or around the SPA's empty root.
import { createElement as h } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';

/**
 * @param {import('react').ReactNode[]} body
 * @returns {import('./server.js').File}
 */
export function htmlFile(...body) {
    const head = h(
        'head',
        null,
        h('meta', { charSet: 'utf-8' }),
        h('meta', { name: 'viewport', content: 'width=device-width, initial-scale=1' }),
        h('link', { rel: 'icon', href: 'data:,' }),
        h('link', { rel: 'stylesheet', href: '/assets/site.css' }),
    );
    const markup = renderToStaticMarkup(h('html', { lang: 'en' }, head, h('body', null, ...body)));
    return { type: 'text/html; charset=utf-8', body: `<!doctype html>${markup}` };
}
