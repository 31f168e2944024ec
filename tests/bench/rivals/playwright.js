// Rival: plain Playwright, with a new page for each URL.
import { watchPage } from './audit.js';
import { crawl } from './crawl.js';
import { readJob } from './job.js';

const job = readJob();
await crawl(job, async (context) => async (url) => {
    const page = await context.newPage();
    try {
        const audit = watchPage(page);
        await page.goto(url, { waitUntil: job.waitUntil });
        return await audit(url);
    } finally {
        await page.close();
    }
});
