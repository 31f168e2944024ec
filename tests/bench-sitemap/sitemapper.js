// Lists a sitemap's URLs with sitemapper, as JSON. Usage: node sitemapper.js URL OUTPUT
import { writeFileSync } from 'node:fs';
import { argv } from 'node:process';
import Sitemapper from 'sitemapper';

const [url, output] = argv.slice(2);
// Its default of 15 s would drop files whose turn comes late.
const { sites } = await new Sitemapper({ url, timeout: 600_000, fields: { loc: true, lastmod: true } }).fetch();
writeFileSync(output, JSON.stringify({ urls: sites }));
