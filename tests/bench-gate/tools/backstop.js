// Judges a release with BackstopJS: a picture of each whole page at two widths, with its default threshold.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PATHS } from '../release.js';
import { exitCode } from './command.js';

const CLI = join(import.meta.dirname, '../node_modules/backstopjs/cli/index.js');

/**
 * @param {'reference' | 'test'} command
 * @param {string} origin
 * @param {string} folder
 * @param {string} references
 */
function run(command, origin, folder, references) {
    const executablePath = execFileSync('sh', ['-c', 'command -v chromium-headless-shell || command -v chromium'], {
        encoding: 'utf8',
    }).trim();
    const config = {
        id: 'shop',
        viewports: [
            { label: 'desktop', width: 1280, height: 720 },
            { label: 'phone', width: 390, height: 844 },
        ],
        // What its users do for a page with a carousel and a fade, so that an unchanged site passes.
        scenarios: PATHS.map((path) => ({ label: path, url: origin + path, delay: 700, hideSelectors: ['#quotes'] })),
        paths: { bitmaps_reference: references, bitmaps_test: 'backstop/test', json_report: 'backstop' },
        report: ['json'],
        engine: 'puppeteer',
        engineOptions: { executablePath, headless: 'shell', args: ['--no-sandbox'] },
        asyncCaptureLimit: 3,
    };
    writeFileSync(join(folder, 'backstop.json'), JSON.stringify(config));
    return exitCode(process.execPath, [CLI, command], folder);
}

/**
 * @param {string} production
 * @param {string} productionFolder
 * @returns {(preview: string, folder: string) => Promise<import('./command.js').Outcome>}
 */
export function backstop(production, productionFolder) {
    const references = join(productionFolder, 'references');
    return async (preview, folder) => {
        if (!existsSync(references)) await run('reference', production, productionFolder, references);
        const code = await run('test', preview, folder, references);
        /** @type {{status: string, pair: {engineErrorMsg?: string, error?: string}}[]} */
        const tests = JSON.parse(readFileSync(join(folder, 'backstop/jsonReport.json'), 'utf8')).tests;
        const trouble = tests.map(({ pair }) => pair.engineErrorMsg ?? pair.error).find(Boolean);
        if (trouble) throw new Error(`BackstopJS could not take a picture: ${trouble}`);
        const failed = tests.filter((test) => test.status !== 'pass').length;
        return { verdict: code ? 'blocked' : 'passed', note: failed ? `${failed} of ${tests.length} pictures` : '' };
    };
}
