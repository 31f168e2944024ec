// Has Playwright record or play a HAR file: BROWSER record FILE embed|attach URL..., or BROWSER play FILE URL.
const { chromium } = require('playwright-core');

async function main(executablePath, task, path, ...rest) {
    const browser = await chromium.launch({ executablePath });
    const context = await browser.newContext(task === 'record' ? { recordHar: { path, content: rest.shift() } } : {});
    if (task === 'play') await context.routeFromHAR(path);
    // Each page stays open, since Playwright loses a response's content if its page is left before that is read.
    for (const url of rest) {
        const page = await context.newPage();
        await page.goto(url, { waitUntil: 'networkidle' });
        console.log(await page.innerText('body'));
    }
    await context.close();
    await browser.close();
}

main(...process.argv.slice(2));
