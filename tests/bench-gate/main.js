// Builds each release of the shop, has each tool judge it against production, and prints the tally.
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import sirv from 'sirv';
import { markdownTable } from '../bench/table.js';
import { CHANGES } from './changes/index.js';
import { Release } from './release.js';
import { backstop } from './tools/backstop.js';
import { sitecheck } from './tools/sitecheck.js';

const USAGE = `Usage: scripts/bench-gate [OPTION...] [PREFIX...] [-- SITECHECK_ARGUMENT...]

Counts which broken and which harmless releases of a shop each tool blocks. A PREFIX picks releases,
as in "styles/" or "harmless/new".

  --tools LIST  sitecheck,backstop
  --bin PATH    The sitecheck to run (a Release build in build/bench)
  --out FOLDER  Where each release's site and reports are kept (build/bench-gate)
  --resume      Keep the verdicts that FOLDER already has
  --list        Only list the releases
  --help`;

/** @param {string[]} args */
function parseOptions(args) {
    const end = args.includes('--') ? args.indexOf('--') : args.length;
    const build = resolve(import.meta.dirname, '../../build');
    const { values, positionals } = parseArgs({
        args: args.slice(0, end),
        allowPositionals: true,
        options: {
            tools: { type: 'string', default: 'sitecheck,backstop' },
            bin: { type: 'string', default: join(build, 'bench/sitecheck') },
            out: { type: 'string', default: join(build, 'bench-gate') },
            resume: { type: 'boolean' },
            list: { type: 'boolean' },
            help: { type: 'boolean' },
        },
    });
    const tools = values.tools.split(',');
    const unknown = tools.find((tool) => !['sitecheck', 'backstop'].includes(tool));
    if (unknown !== undefined) throw new Error(`--tools takes sitecheck and backstop, not "${unknown}"`);
    const unmatched = positionals.find((prefix) => !CHANGES.some(({ id }) => id.startsWith(prefix)));
    if (unmatched !== undefined) throw new Error(`no release is named like "${unmatched}"; see --list`);
    const changes = CHANGES.filter(
        ({ id }) => !positionals.length || positionals.some((prefix) => id.startsWith(prefix)),
    );
    return {
        ...values,
        tools,
        changes,
        bin: resolve(values.bin),
        out: resolve(values.out),
        extraArguments: args.slice(end + 1),
    };
}

/**
 * Builds a release in `folder`, and serves it on loopback.
 * @param {Release} release
 * @param {string} folder
 */
async function deploy(release, folder) {
    const site = join(folder, 'site');
    rmSync(site, { recursive: true, force: true });
    release.build(site);
    const server = createServer(sirv(site)).listen(0, '127.0.0.1');
    await once(server, 'listening');
    const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
    return { origin: `http://127.0.0.1:${port}`, stop: () => server.close().closeAllConnections() };
}

/**
 * @param {(typeof CHANGES)[number]} change
 * @param {ReturnType<typeof sitecheck>} judge
 * @param {string} folder
 */
async function tryRelease(change, judge, folder) {
    const release = new Release();
    await change.apply(release);
    const preview = await deploy(release, folder);
    return judge(preview.origin, folder).finally(preview.stop);
}

/** @param {ReturnType<typeof parseOptions>} options */
async function main(options) {
    const productionFolder = join(options.out, 'production');
    if (!options.resume) rmSync(join(productionFolder, 'references'), { recursive: true, force: true });
    const production = await deploy(new Release(), productionFolder);
    const tally = [];
    for (const tool of options.tools) {
        const judge =
            tool === 'sitecheck'
                ? sitecheck(options, production.origin)
                : backstop(production.origin, productionFolder);
        /** @type {{isRegression: boolean, verdict: string}[]} */
        const results = [];
        for (const change of options.changes) {
            const folder = join(options.out, change.id);
            const saved = join(folder, `${tool}-verdict.json`);
            mkdirSync(folder, { recursive: true });
            if (!options.resume || !existsSync(saved))
                writeFileSync(saved, JSON.stringify(await tryRelease(change, judge, folder)));
            const { verdict, note } = JSON.parse(readFileSync(saved, 'utf8'));
            console.error(`${tool.padEnd(10)} ${change.id.padEnd(30)} ${verdict.padEnd(10)} ${note}`);
            results.push({ isRegression: change.isRegression, verdict });
        }
        /** @type {(isRegression: boolean, verdict: string) => string} */
        const count = (isRegression, verdict) =>
            String(results.filter((r) => r.isRegression === isRegression && r.verdict === verdict).length);
        tally.push({
            Tool: tool,
            'Regressions blocked': count(true, 'blocked'),
            'To review': count(true, 'to review'),
            Missed: count(true, 'passed'),
            'Harmless blocked': count(false, 'blocked'),
            'Harmless to review': count(false, 'to review'),
            'Harmless passed': count(false, 'passed'),
        });
    }
    production.stop();
    console.log(markdownTable(tally));
}

try {
    const options = parseOptions(process.argv.slice(2));
    if (options.help) console.log(USAGE);
    else if (options.list)
        console.log(markdownTable(options.changes.map(({ id, what }) => ({ Release: id, Change: what }))));
    else await main(options);
} catch (error) {
    console.error(`bench-gate: ${error instanceof Error ? error.message : error}`);
    process.exit(2);
}
