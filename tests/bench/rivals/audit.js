// The audit of one visit, the same for every rival: its events, then its document.
import { inspectDocument } from './inspect.js';

/** @typedef {{url: string, title: string, links: string[], rules: string[]}} Audit */

/**
 * Listens to a page. Call the result after each navigation: it audits that visit.
 * @param {import('playwright').Page} page
 * @returns {(url: string) => Promise<Audit>}
 */
export function watchPage(page) {
    /** @type {string[]} */
    const events = [];
    /** @param {import('playwright').Request} request */
    const onFailure = (request) => {
        // The document shows a broken image, so it would count twice.
        if (request.resourceType() === 'image') return;
        events.push(request.isNavigationRequest() ? 'status/http-error' : 'resource/failed');
    };
    page.on('requestfailed', onFailure);
    page.on('response', (response) => {
        if (response.status() >= 400) onFailure(response.request());
    });
    page.on('pageerror', () => events.push('console/exception'));
    page.on('console', (message) => {
        const echoesRequest = message.text().startsWith('Failed to load resource');
        if (message.type() === 'error' && !echoesRequest) events.push('console/error');
    });
    return async (url) => {
        const { title, links, rules } = await page.evaluate(inspectDocument);
        return { url, title, links, rules: [...events.splice(0), ...rules] };
    };
}

/**
 * @param {string} url
 * @returns {Audit}
 */
export const failedAudit = (url) => ({ url, title: '', links: [], rules: ['status/load-failed'] });
