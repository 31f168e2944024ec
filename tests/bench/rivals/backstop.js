// Rival: BackstopJS, which takes pictures of production and then of the preview, at two widths.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { launchOptions, readJob, TABS, writeReport } from './job.js';

const backstop = createRequire(import.meta.url)('backstopjs');
const job = readJob();
const { executablePath, args } = launchOptions(job);
const config = {
    id: 'bench',
    viewports: [
        { label: 'desktop', width: 1280, height: 800 },
        { label: 'phone', width: 390, height: 844 },
    ],
    scenarios: job.paths.map((path) => ({
        label: path,
        url: new URL(path, job.url).href,
        referenceUrl: new URL(path, job.production).href,
        readySelector: 'h1',
        misMatchThreshold: 0.01,
    })),
    paths: { bitmaps_reference: join(job.out, 'reference'), bitmaps_test: join(job.out, 'test'), json_report: job.out },
    report: ['json'],
    engine: 'puppeteer',
    engineOptions: { executablePath, headless: 'shell', args: [...args, '--no-sandbox'] },
    asyncCaptureLimit: TABS,
};

await backstop('reference', { config });
// It rejects when pictures differ.
await backstop('test', { config }).catch(() => {});
/** @type {{status: string, pair: {url: string}}[]} */
const tests = JSON.parse(readFileSync(join(job.out, 'jsonReport.json'), 'utf8')).tests;
const differing = new Set(tests.filter(({ status }) => status !== 'pass').map(({ pair }) => pair.url));
writeReport(
    job,
    config.scenarios.map(({ url }) => ({ url, rules: differing.has(url) ? ['differs'] : [] })),
);
