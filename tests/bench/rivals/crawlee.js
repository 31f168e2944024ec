// Rival: Crawlee's PlaywrightCrawler.
import { Configuration, PlaywrightCrawler } from '@crawlee/playwright';
import { failedAudit, watchPage } from './audit.js';
import { launchOptions, readJob, TABS, writeReport } from './job.js';

const job = readJob();
/** @type {import('./audit.js').Audit[]} */
const audits = [];
const auditors = new WeakMap();

// Three defaults would only slow it down: a slow ramp-up, fingerprints and a queue on disk.
const crawler = new PlaywrightCrawler(
    {
        minConcurrency: TABS,
        maxConcurrency: TABS,
        maxRequestsPerCrawl: job.paths.length,
        browserPoolOptions: { useFingerprints: false },
        launchContext: { launchOptions: launchOptions(job) },
        preNavigationHooks: [
            ({ page }, gotoOptions) => {
                auditors.set(page, watchPage(page));
                gotoOptions.waitUntil = job.waitUntil;
            },
        ],
        async requestHandler({ page, request, addRequests }) {
            const audit = await auditors.get(page)(request.url);
            audits.push(audit);
            if (request.url === job.url) await addRequests(audit.links);
        },
        failedRequestHandler({ request }) {
            audits.push(failedAudit(request.url));
        },
    },
    new Configuration({ persistStorage: false }),
);
await crawler.run([job.url]);
writeReport(job, audits);
