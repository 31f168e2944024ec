// Says what Netlify's parsers and matcher make of requests. Reads [{folder, requests}] on stdin, and writes for each
// request the rule that matches and the custom headers. The argument is the folder whose node_modules has them.
const { readFileSync } = require('node:fs');
const { pathToFileURL } = require('node:url');

// The matcher expects this of a newer Node than Debian's.
globalThis.crypto ??= require('node:crypto').webcrypto;

const load = (name) => import(pathToFileURL(`${process.argv[2]}/node_modules/@netlify/${name}`).href);

async function answersOf({ folder, requests }) {
    const { parseAllRedirects } = await load('redirect-parser/lib/index.js');
    const { parseAllHeaders } = await load('headers-parser/lib/index.js');
    const { createMatcher } = await load('redirect-matcher/index.js');
    const netlifyConfigPath = `${folder}/netlify.toml`;
    const { redirects } = await parseAllRedirects({ redirectsFiles: [`${folder}/dist/_redirects`], netlifyConfigPath });
    const { headers } = await parseAllHeaders({ headersFiles: [`${folder}/dist/_headers`], netlifyConfigPath });
    const matcher = await createMatcher(
        redirects.map((rule) => ({ ...rule, params: rule.query })),
        {},
    );
    return requests.map(({ path, query, headers: sent }) => ({
        rule: matcher.match({
            scheme: 'http',
            host: 'localhost',
            path,
            query,
            headers: { 'x-country': 'us', 'x-language': sent['accept-language']?.slice(0, 2) ?? 'en' },
            cookies: Object.fromEntries(new URLSearchParams(sent.cookie)),
        }),
        headers: Object.assign(
            {},
            ...headers.filter((block) => block.forRegExp.test(path)).map((block) => block.values),
        ),
    }));
}

async function main() {
    const answers = [];
    for (const project of JSON.parse(readFileSync(0, 'utf8'))) answers.push(await answersOf(project));
    process.stdout.write(JSON.stringify(answers), () => process.exit());
}

main();
