// The markup of a page, shared by the SPA and its static twin.
import { createElement as h, Fragment, useState } from 'react';

/** @typedef {import('react').ReactNode} ReactNode */

/**
 * React moves these tags into the document's head.
 * @param {{copy: import('./pages.js').Copy, origin: string}} props
 */
export function Tags({ copy, origin }) {
    return h(
        Fragment,
        null,
        h('title', null, copy.title),
        copy.description && h('meta', { name: 'description', content: copy.description }),
        h('link', { rel: 'canonical', href: origin + copy.path }),
        h('meta', { property: 'og:title', content: copy.title }),
        h('meta', { property: 'og:description', content: `A guide: ${copy.title}.` }),
        h('meta', { property: 'og:image', content: `${origin}/photos/card.png` }),
        h('meta', { property: 'og:url', content: origin + copy.path }),
        h('meta', { name: 'twitter:card', content: 'summary' }),
    );
}

function SaveButton() {
    const [isSaved, setSaved] = useState(false);
    return h('button', { onClick: () => setSaved(true) }, isSaved ? 'Saved' : 'Save this walk');
}

/** @param {import('./pages.js').Page} page */
export function Article({ copy, data }) {
    // At any other priority, server rendering adds a preload tag that the SPA would not have.
    const images = data.images.map((image) => h('img', { ...image, width: 160, height: 120, fetchPriority: 'low' }));
    const links = data.links.map(({ path, title }) => h('li', null, h('a', { href: path }, title)));
    return h(
        'article',
        null,
        h('h1', copy.changed ? { style: { color: '#fff' } } : null, copy.title),
        h(SaveButton),
        ...images,
        ...copy.paragraphs.map((text) => h('p', null, text)),
        h('h2', null, 'More walks'),
        h('ul', null, ...links),
    );
}

export function NotFound() {
    return h(Fragment, null, h('title', null, 'Page not found'), h('h1', null, 'Page not found'));
}

/** @param {{children?: ReactNode}} props */
export function Layout({ children }) {
    return h(
        Fragment,
        null,
        h(
            'nav',
            null,
            h('a', { href: '/' }, 'Home'),
            h('details', null, h('summary', null, 'About'), 'Walks near the river.'),
        ),
        h('main', null, children),
    );
}
