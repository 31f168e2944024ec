// Has Playwright record or play a HAR file: BROWSER record FILE embed|attach URL..., or BROWSER play FILE URL.
const { chromium } = require('playwright-core');

async function main(executablePath, task, path, ...rest) {
    const browser = await chromium.launch({ executablePath });
    const context = await browser.newContext(task === 'record' ? { recordHar: { path, content: rest.shift() } } : {});
    if (task === 'play') await context.routeFromHAR(path);
    const page = await context.newPage();
    for (const url of rest) await page.goto(url);
    console.log(await page.innerText('body'));
    await context.close();
    await browser.close();
}

main(...process.argv.slice(2));
