// The SPA as it runs in the browser: a router, a lazy chunk a route, and one fetch a page.
import { createElement as h, Fragment, lazy, Suspense, useEffect, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { BrowserRouter, Route, Routes } from 'react-router';
import { Article, Layout, NotFound, Tags } from './view.js';

/** @typedef {import('./pages.js').Copy} Copy */

const loading = h('p', null, 'Loading…');

/** @param {string | null} fault */
function raiseFault(fault) {
    if (fault === 'console/error') console.error('The map failed to start');
    if (fault === 'console/exception') {
        setTimeout(() => {
            throw new Error('The map failed to start');
        });
    }
}

/** @param {{copy: Copy}} props */
function Screen({ copy }) {
    const [data, setData] = useState(/** @type {import('./pages.js').Data | null} */ (null));
    useEffect(() => {
        fetch(`/api${copy.path}`)
            .then((response) => response.json())
            .then(setData)
            .then(() => raiseFault(copy.fault));
    }, [copy]);
    if (!data) return loading;
    const { origin } = globalThis.location;
    return h(Fragment, null, h(Tags, { copy, origin }), h(Article, { copy, data }));
}

/** @param {Record<string, () => Promise<{default: Copy}>>} chunks Each route's import, by path. */
export function start(chunks) {
    const routes = Object.entries(chunks).map(([path, load]) => {
        const screen = lazy(async () => {
            const copy = (await load()).default;
            return { default: () => h(Screen, { copy }) };
        });
        return h(Route, { path, element: h(screen) });
    });
    const router = h(Routes, null, ...routes, h(Route, { path: '*', element: h(NotFound) }));
    const root = /** @type {HTMLElement} */ (globalThis.document.getElementById('root'));
    createRoot(root).render(h(BrowserRouter, null, h(Layout, null, h(Suspense, { fallback: loading }, router))));
}
