// Cuts one run's report into shard reports, so that timing a merge needs no second crawl.
import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** @typedef {import('./report.js').Report} Report */

/**
 * Adds the fields that only a shard's report has. The generated pages hold no anchors.
 * @param {Report['pages'][number]} page
 * @param {number} position
 */
const asShardPage = (page, position) => ({
    ...page,
    position,
    audited: true,
    anchors: [],
    link_details: page.links?.map((url) => ({ url })),
});

/**
 * @param {Report} report
 * @param {number} count
 * @param {string} parent The folder to write below.
 * @returns {string[]} The files' paths.
 */
export function writeShards(report, count, parent) {
    const folder = mkdtempSync(join(parent, 'shards-'));
    const allPages = report.pages.map(asShardPage);
    return Array.from({ length: count }, (_, at) => {
        const pages = allPages.filter(({ position }) => position % count === at);
        const urls = new Set(pages.map(({ url }) => url));
        const findings = report.findings.filter(({ page }) => urls.has(page));
        const shard = { index: at + 1, count, list_digest: 'bench' };
        const path = join(folder, `${shard.index}.json`);
        writeFileSync(path, JSON.stringify({ ...report, shard, pages, findings }));
        return path;
    });
}
