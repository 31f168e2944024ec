// Serves a generated site from memory on loopback, with a delay before each answer.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { extname } from 'node:path';
import { generatePages } from './pages.js';
import { buildSpa } from './spa.js';
import { buildStatic } from './static.js';

/**
 * @typedef {import('./pages.js').Page} Page
 * @typedef {{type: string, body: string | Uint8Array, cacheable?: boolean}} File
 *
 * @typedef {object} Content
 * @property {Map<string, File>} files By path.
 * @property {File} [fallback] Answers, with status 200, any other path that has no extension.
 * @property {File} notFound
 *
 * @typedef {(pages: Page[], origin: string) => Promise<Content>} Builder
 * @typedef {{kind: string, latencyMs: number, pages: Page[], url: string, close(): void}} Site
 */

/** @type {Record<string, Builder>} */
const BUILDERS = { spa: buildSpa, static: buildStatic };
export const SITE_KINDS = Object.keys(BUILDERS);

// Longer than a tab stays idle, so that no request races with the server closing its connection.
const KEEP_ALIVE_MS = 120_000;

/**
 * @param {Content} content
 * @param {string} path
 * @param {import('node:http').ServerResponse} response
 */
function answer(content, path, response) {
    const found = content.files.get(path) ?? (extname(path) ? undefined : content.fallback);
    const file = found ?? content.notFound;
    response.statusCode = found ? 200 : 404;
    response.setHeader('Content-Type', file.type);
    response.setHeader('Cache-Control', file.cacheable ? 'max-age=31536000, immutable' : 'no-cache');
    response.end(file.body);
}

/**
 * @param {string} kind One of SITE_KINDS.
 * @param {Page[]} pages
 * @param {number} latencyMs
 * @returns {Promise<Site>}
 */
export async function serveSite(kind, pages, latencyMs) {
    const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }).listen(0, '127.0.0.1');
    await once(server, 'listening');
    const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
    const origin = `http://127.0.0.1:${port}`;
    const content = await BUILDERS[kind](pages, origin);
    server.on('request', (request, response) => {
        const [path] = (request.url ?? '/').split('?');
        if (latencyMs === 0) answer(content, path, response);
        else setTimeout(answer, latencyMs, content, path, response);
    });
    const close = () => server.close().closeAllConnections();
    return { kind, latencyMs, pages, url: `${origin}/`, close };
}

/**
 * A site, and the production site from which `shape.changed` of its pages differ.
 * @param {string} kind
 * @param {number} count
 * @param {Parameters<typeof generatePages>[1]} shape
 * @param {number} latencyMs
 */
export async function serveRelease(kind, count, shape, latencyMs) {
    const site = await serveSite(kind, generatePages(count, shape), latencyMs);
    const production = await serveSite(kind, generatePages(count, { hub: shape.hub }), latencyMs);
    return { site, production: production.url, close: () => [site, production].forEach((each) => each.close()) };
}
