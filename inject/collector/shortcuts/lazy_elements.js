// Loads lazy images and frames where they are, which saves scrolling to them.
import { ownDocuments, windowOf } from '../../element.js';
import { lazyElements } from '../scroll.js';

/** @type {WeakMap<Element, string>} */
const startedSources = new WeakMap();

/** Makes lazy images and frames load now, and returns whether there were any. */
export function loadLazyElementsNow() {
    let hasMadeEager = false;
    for (const element of lazyElements()) {
        const source = `${element.getAttribute('src')} ${element.getAttribute('srcset')}`;
        if (startedSources.get(element) === source || Reflect.get(element, 'complete')) continue;
        startedSources.set(element, source);
        // A load that has begun goes on, so the markup is as it was before any script can compare it with its own.
        const loading = element.getAttribute('loading') ?? '';
        element.setAttribute('loading', 'eager');
        element.setAttribute('loading', loading);
        hasMadeEager = true;
    }
    if (hasMadeEager)
        for (const page of ownDocuments()) windowOf(page).dispatchEvent(new Event('sitecheck-made-eager'));
    return hasMadeEager;
}
