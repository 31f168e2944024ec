// Rival: Playwright, with each page reused for many URLs.
import { watchPage } from './audit.js';
import { crawl } from './crawl.js';
import { readJob } from './job.js';

const job = readJob();
await crawl(job, async (context) => {
    const page = await context.newPage();
    const audit = watchPage(page);
    return async (url) => {
        await page.goto(url, { waitUntil: job.waitUntil });
        return audit(url);
    };
});
