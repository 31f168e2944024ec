// The rivals' checks of a document. Playwright sends the function to the page, so it stands alone.

/** @returns {{title: string, links: string[], rules: string[]}} */
export function inspectDocument() {
    const { document, location } = globalThis;
    const required = {
        'a11y/lang-missing': 'html[lang]',
        'seo/description-missing': 'meta[name="description"][content]',
        'seo/canonical-missing': 'link[rel="canonical"][href]',
        'seo/og-title-missing': 'meta[property="og:title"][content]',
        'seo/og-description-missing': 'meta[property="og:description"][content]',
        'seo/og-image-missing': 'meta[property="og:image"][content]',
    };
    const rules = Object.entries(required)
        .filter(([, selector]) => !document.querySelector(selector))
        .map(([rule]) => rule);
    if (!document.title.trim()) rules.push('seo/title-missing');
    if (document.querySelectorAll('h1').length !== 1) rules.push('seo/h1-count');
    if (/\{%.*?%\}/.test(document.body.innerText)) rules.push('content/raw-template');
    for (const image of document.images) {
        if (image.complete && image.naturalWidth === 0) rules.push('image/broken');
        if (!image.hasAttribute('alt')) rules.push('a11y/alt-missing');
    }
    const links = [...document.links]
        .filter((link) => link.origin === location.origin)
        .map((link) => link.origin + link.pathname);
    return { title: document.title, links: [...new Set(links)], rules };
}
