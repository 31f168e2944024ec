// What the generated sites hold: each page's text, images, links and planted fault.

/**
 * @typedef {object} Copy The part of a page that the SPA keeps in the route's lazy chunk.
 * @property {string} path
 * @property {string} title
 * @property {string | null} description
 * @property {string[]} paragraphs
 * @property {string | null} fault The one rule that the page breaks.
 * @property {boolean} changed Unlike production's, its heading is white on white.
 *
 * @typedef {object} Data The part of a page that the SPA fetches.
 * @property {{src: string, alt?: string}[]} images
 * @property {{path: string, title: string}[]} links
 *
 * @typedef {{copy: Copy, data: Data}} Page
 */

const FAULTS = ['image/broken', 'console/error', 'seo/description-missing', 'console/exception', 'a11y/alt-missing'];
const PAGES_PER_FAULT = 10;
const IMAGES_PER_PAGE = 4;
const PARAGRAPHS_PER_PAGE = 6;
const WORDS_PER_PARAGRAPH = 50;
const LINKS_PER_PAGE = 30;
const WORDS = (
    'the river bends past an orchard where pears ripen slowly and walkers rest ' +
    'beside old stone walls before climbing toward open moorland under pale evening light'
).split(' ');

/** @param {number} length */
const range = (length) => Array.from({ length }, (_, index) => index);

/** @param {number} index */
function linkTo(index) {
    return index === 0 ? { path: '/', title: 'All walks' } : { path: `/walks/${index}`, title: `Walk ${index}` };
}

/**
 * A small site has its faults closer together, so that it still holds every kind.
 * @param {number} index
 * @param {number} count
 */
function faultOf(index, count) {
    const stride = Math.max(1, Math.min(PAGES_PER_FAULT, Math.floor((count - 1) / FAULTS.length)));
    return index > 0 && index % stride === 0 ? FAULTS[(index / stride - 1) % FAULTS.length] : null;
}

/** @param {number} seed */
function paragraph(seed) {
    const words = range(WORDS_PER_PARAGRAPH).map(
        (at) => WORDS[((seed * 7919 + at * at * 31 + at * seed) % 1009) % WORDS.length],
    );
    return `Here ${words.join(' ')}.`;
}

/**
 * @param {number} index
 * @param {string | null} fault
 * @returns {Data['images']}
 */
function imagesOf(index, fault) {
    /** @type {Data['images']} */
    const images = range(IMAGES_PER_PAGE).map((at) => ({
        src: `/photos/${index}-${at}.png`,
        alt: `View ${at + 1}`,
    }));
    if (fault === 'image/broken') images[1].src = `/gone/${index}.png`;
    if (fault === 'a11y/alt-missing') delete images[1].alt;
    return images;
}

/**
 * Returns `count` pages, the home page first. With `hub`, it links to all the others.
 * @param {number} count
 * @param {{hub: boolean, changed?: number}} shape
 * @returns {Page[]}
 */
export function generatePages(count, { hub, changed = 0 }) {
    const changedPages = range(changed).map((at) => Math.floor(((at + 0.55) * count) / changed));
    return range(count).map((index) => {
        const { path, title } = linkTo(index);
        const fault = faultOf(index, count);
        const description = fault === 'seo/description-missing' ? null : `${title}, with photographs.`;
        const paragraphs = range(PARAGRAPHS_PER_PAGE).map((at) => paragraph(index * PARAGRAPHS_PER_PAGE + at));
        const linkCount = hub && index === 0 ? count - 1 : Math.min(LINKS_PER_PAGE, count - 1);
        const links = range(linkCount).map((at) => linkTo((index + at + 1) % count));
        return {
            copy: { path, title, description, paragraphs, fault, changed: changedPages.includes(index) },
            data: { images: imagesOf(index, fault), links },
        };
    });
}
