// One release of the shop: its source files, the edits that a change makes to them, and the build.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { PNG } from 'pngjs';

/**
 * @typedef {object} Change
 * @property {string} name
 * @property {string} what What the release's author did.
 * @property {(release: Release) => unknown} apply
 */

/** The pages that every release has. */
export const PATHS = ['/', '/shop/', '/product/', '/club/', '/journal/', '/contact/'];

const SITE = join(import.meta.dirname, 'site');
const VENDOR = {
    'bootstrap.css': 'bootstrap/dist/css/bootstrap.min.css',
    'bootstrap.js': 'bootstrap/dist/js/bootstrap.bundle.min.js',
    'bootstrap-icons.css': 'bootstrap-icons/font/bootstrap-icons.min.css',
    'fonts/bootstrap-icons.woff2': 'bootstrap-icons/font/fonts/bootstrap-icons.woff2',
    'inter.woff2': '@fontsource/inter/files/inter-latin-400-normal.woff2',
    'lora.woff2': '@fontsource/lora/files/lora-latin-400-normal.woff2',
};

/** @param {string} path Below node_modules. */
export const packaged = (path) => readFileSync(join(import.meta.dirname, 'node_modules', path));

/**
 * Hills under a sky, in colours that `seed` picks. `grain` makes the file as large as a photograph's.
 * @param {string} seed
 * @param {number} width
 * @param {number} height
 */
export function picture(seed, width, height, grain = 0) {
    const png = new PNG({ width, height });
    const hue = [...seed].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 997, 7);
    let noise = hue;
    for (let at = 0; at < width * height; at++) {
        const [x, y] = [(at % width) / width, Math.floor(at / width) / height];
        const isHill = y > 0.55 + 0.15 * Math.sin(7 * x + hue);
        const colour = isHill ? [hue % 90, 70 + (hue % 70), 50] : [90 + (hue % 130), 190 - 80 * y, 230 - (hue % 110)];
        noise = (noise * 48271) % 2147483647;
        png.data.set([...colour.map((part, n) => part + (grain && (noise >> (8 * n)) % grain)), 255], 4 * at);
    }
    return PNG.sync.write(png);
}

/**
 * @param {string} template
 * @param {Record<string, string>} values
 */
const fill = (template, values) => template.replace(/{{(\w+)}}/g, (_, name) => values[name] ?? '');

export class Release {
    /** @type {Map<string, string | Buffer>} By their paths in site/, beside vendor/ and img/. */
    files = new Map();

    constructor() {
        for (const path of readdirSync(SITE, { recursive: true, encoding: 'utf8' })) {
            if (path.includes('.')) this.files.set(path, readFileSync(join(SITE, path)));
        }
        for (const [name, path] of Object.entries(VENDOR)) this.files.set(`vendor/${name}`, packaged(path));
        for (const { slug } of this.products()) this.files.set(`img/${slug}.png`, picture(slug, 600, 400));
        this.files.set('img/logo.png', picture('logo', 240, 72));
        this.files.set('img/hero.png', picture('hero', 800, 300));
        this.files.set('img/wall.png', picture('wall', 1200, 600));
    }

    /** @param {string} path */
    text(path) {
        return String(this.files.get(path));
    }

    /**
     * Replaces every `old` in a file. A patch that no longer applies is an error, not a harmless release.
     * @param {string} path
     * @param {string | RegExp} old
     * @param {string} replacement
     */
    edit(path, old, replacement) {
        const edited = this.text(path).replaceAll(old, replacement);
        if (edited === this.text(path)) throw new Error(`${path} has no ${old}`);
        this.files.set(path, edited);
        return this;
    }

    /** @param {string} rules Added to the end of the shop's stylesheet. */
    css(rules) {
        this.files.set('site.css', `${this.text('site.css')}${rules}\n`);
        return this;
    }

    /** @param {string} html Added to every page, after the footer. */
    append(html) {
        return this.edit('layout.html', '</footer>', `</footer>${html}`);
    }

    products() {
        return this.text('products.txt')
            .trim()
            .split('\n')
            .map((line) => {
                const [slug, kind, name, price, blurb] = line.split('|');
                return { slug, kind, name, price, blurb };
            });
    }

    /** @param {string} path In pages/. */
    render(path) {
        const cards = this.products().map((product) => fill(this.text('card.html'), product));
        const content = this.text(path).replace(/{{cards (\d+)}}/, (_, count) => cards.slice(0, count).join(''));
        return fill(this.text('layout.html'), { content, title: /<h1.*?>(.*?)</.exec(content)?.[1] ?? '' });
    }

    /** @param {string} folder */
    build(folder) {
        for (const [path, content] of this.files) {
            if (['layout.html', 'card.html', 'products.txt'].includes(path)) continue;
            const page = /^pages\/(.*)\.html$/.exec(path)?.[1];
            const target = join(folder, page ? `${page === 'index' ? '' : page}/index.html` : path);
            mkdirSync(dirname(target), { recursive: true });
            writeFileSync(target, page ? this.render(path) : content);
        }
    }
}
