// Rival: pa11y-ci with its axe runner. It does not crawl, so it is given the pages.
import { createRequire } from 'node:module';
import { launchOptions, readJob, TABS, writeReport } from './job.js';

const pa11yCi = createRequire(import.meta.url)('pa11y-ci');
const job = readJob();
const { executablePath, args } = launchOptions(job);
// Pages that are given as strings share one object of options, and then close each other's contexts.
const pages = job.paths.map((path) => ({ url: new URL(path, job.url).href }));
/** @type {{results: Record<string, {code?: string}[]>}} */
const { results } = await pa11yCi(pages, {
    runners: ['axe'],
    concurrency: TABS,
    chromeLaunchConfig: { executablePath, headless: 'shell', args: [...args, '--no-sandbox'] },
});
writeReport(
    job,
    Object.entries(results).map(([url, issues]) => ({ url, rules: issues.map(({ code }) => code ?? 'failed') })),
);
