// The page's versions in other languages: each as its URL, a space, and its code.

gatherers.alternates = ({ located }) => {
    const links = [
        ...document.querySelectorAll('link[rel~=alternate i][hreflang][href]:not([type*=rss i], [type*=atom i])'),
    ];
    const describe = (/** @type {Element} */ link) =>
        `${resolveUrl(attribute(link, 'href')) ?? ''} ${tidy(attribute(link, 'hreflang'))}`;
    return located(
        'language alternates',
        links.map((element) => ({ text: describe(element), element })),
    );
};
