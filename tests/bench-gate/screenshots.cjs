// What a team writes in place of gate: whole-page screenshots of each address at two widths. It compares nothing.
// Usage: node screenshots.cjs BROWSER load|networkidle URL...
const { chromium } = require('playwright-core');

const TABS = 5;
const WINDOWS = [
    { width: 1280, height: 800 },
    { width: 390, height: 844 },
];
const [executablePath, waitUntil, ...urls] = process.argv.slice(2);

async function work(browser) {
    const page = await (await browser.newContext()).newPage();
    for (let url; (url = urls.shift());) {
        for (const size of WINDOWS) {
            await page.setViewportSize(size);
            if (size === WINDOWS[0]) await page.goto(url, { waitUntil });
            await page.screenshot({ fullPage: true, timeout: 90000 });
        }
    }
}

chromium.launch({ executablePath }).then(async (browser) => {
    await Promise.all(Array.from({ length: TABS }, () => work(browser)));
    await browser.close();
});
