// The benchmark's entry point: picks the mode, and prints the results with what they ran on.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir, totalmem } from 'node:os';
import { join } from 'node:path';
import { growth } from './growth.js';
import { parseOptions, USAGE } from './options.js';
import { race } from './race.js';
import { generatePages } from './site/pages.js';
import { serveSite } from './site/server.js';
import { CONTESTS } from './tools.js';

/** @typedef {import('./options.js').Options} Options */

/** @type {(file: string, ...args: string[]) => string} */
const outputOf = (file, ...args) => execFileSync(file, args, { encoding: 'utf8', stdio: 'pipe' }).trim();

function findBrowser() {
    try {
        return outputOf('sh', '-c', 'command -v chromium-headless-shell');
    } catch (cause) {
        throw new Error('chromium-headless-shell is not on PATH: install that package', { cause });
    }
}

/** @param {string} browser */
function describeMachine(browser) {
    const memoryGb = (totalmem() / 2 ** 30).toFixed(0);
    const hardware = `${availableParallelism()} cores of ${cpus()[0].model}, ${memoryGb} GB`;
    return `${hardware}; ${outputOf(browser, '--version')}; Node ${process.versions.node}.`;
}

/**
 * @param {Options} options
 * @param {AbortSignal} signal
 */
async function serve(options, signal) {
    const pages = generatePages(options.pages[0] ?? CONTESTS.check.pages, { hub: !options.growth });
    for (const kind of options.sites) {
        for (const latencyMs of options.latenciesMs) {
            const { url } = await serveSite(kind, pages, latencyMs);
            console.log(`${kind}\t${latencyMs} ms\t${url}`);
        }
    }
    if (!signal.aborted) await once(signal, 'abort');
}

/**
 * @param {Options} options
 * @param {AbortSignal} signal
 */
async function benchmark(options, signal) {
    const browser = findBrowser();
    const folder = mkdtempSync(join(tmpdir(), 'sitecheck-bench-'));
    try {
        const results = await (options.growth ? growth : race)(options, { folder, browser, signal });
        console.log(`${results}\n${describeMachine(browser)}`);
    } finally {
        rmSync(folder, { recursive: true });
    }
}

const interruption = new AbortController();
for (const name of ['SIGINT', 'SIGTERM']) {
    process.on(name, () => interruption.abort(new Error('interrupted')));
}
try {
    const options = parseOptions(process.argv.slice(2));
    if (options.help) console.log(USAGE);
    else await (options.serve ? serve : benchmark)(options, interruption.signal);
} catch (error) {
    console.error(`bench: ${error instanceof Error ? error.message : error}`);
    process.exitCode = 1;
}
// Sites that are still being served would keep Node running.
process.exit();
