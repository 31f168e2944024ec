// The crawl that the two Playwright scripts share: the start page, then its links, in five tabs.
import { chromium } from 'playwright';
import { failedAudit } from './audit.js';
import { launchOptions, TABS, writeReport } from './job.js';

/** @typedef {(url: string) => Promise<import('./audit.js').Audit>} Visit */

/**
 * All pages share one context, and so its HTTP cache.
 * @param {import('./job.js').Job} job
 * @param {(context: import('playwright').BrowserContext) => Promise<Visit>} openTab
 */
export async function crawl(job, openTab) {
    const browser = await chromium.launch(launchOptions(job));
    const context = await browser.newContext();
    const tabs = await Promise.all(Array.from({ length: TABS }, () => openTab(context)));
    const start = await tabs[0](job.url);
    const audits = [start];
    const links = start.links.filter((url) => url !== job.url).slice(0, job.paths.length - 1);
    const queue = links.values();
    await Promise.all(
        tabs.map(async (visit) => {
            for (const url of queue) audits.push(await visit(url).catch(() => failedAudit(url)));
        }),
    );
    await browser.close();
    writeReport(job, audits);
}
