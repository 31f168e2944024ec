// The filters. They live in the address, and every list, picture and count obeys them.
/* exported isolatePage, startFilters */

/**
 * @typedef {{ word: string, inText: Uint8Array }} Term
 * @typedef {{ terms: Term[], onPath: boolean[] }} Query
 */

const FILTERS = ['search', 'severity', 'state', 'rule', 'path', 'page'];
const MAX_GROUPS_TO_OPEN = 5;
const TYPING_PAUSE_MS = 120;

const lowerTexts = texts.map((text) => text.toLowerCase());
const cards = /** @type {HTMLDetailsElement[]} */ (findAll('.group'));
const openAtFirst = cards.map((card) => card.open);
const tiles = new Map(
    findAll('.questions a').map((tile) => [tile.getAttribute('href'), { tile, tone: tile.className }]),
);

/** @param {Cause[]} causes */
function countFindings(causes) {
    return causes.reduce((sum, [findings]) => sum + findings.length, 0);
}

function chosenFilters() {
    return new URLSearchParams(FILTERS.map((id) => [id, field(id).value.trim()]).filter(([, value]) => value));
}

/** @returns {Query} */
function readQuery() {
    const words = field('search').value.toLowerCase().split(/\s+/).filter(Boolean);
    const path = field('path').value.trim().toLowerCase();
    const page = field('page').value;
    /** @param {Page} each */
    const isOnPath = ([, link, , label]) =>
        (!page || texts[label].trim() === page) &&
        (lowerTexts[label].includes(path) || (/[:%]/.test(path) && lowerTexts[link].includes(path)));
    return {
        terms: words.map((word) => ({ word, inText: Uint8Array.from(lowerTexts, (text) => +text.includes(word)) })),
        onPath: pages.map(isOnPath),
    };
}

/**
 * @param {Finding} finding
 * @param {Term} term
 */
function mentions(finding, { inText }) {
    const [, link, , label] = pages[finding[0]];
    return inText[link] || inText[label] || finding.some((ref, index) => index > 0 && inText[ref]);
}

/**
 * The causes of one group, with only the findings that pass every filter.
 * @param {HTMLElement} card
 * @param {Query} query
 * @returns {Cause[]}
 */
function filterGroup(card, { terms, onPath }) {
    if (['severity', 'state', 'rule'].some((id) => ![card.dataset[id], ''].includes(field(id).value))) return [];
    const name = `${card.dataset.rule} ${find('h3', card).textContent}`.toLowerCase();
    return groups[Number(card.dataset.index)].flatMap(([findings, heading, subject, anchor]) => {
        // Any few digits are in some id.
        const wanted = terms.filter(
            ({ word, inText }) => !name.includes(word) && !inText[heading] && !(word.length > 5 && inText[anchor]),
        );
        const kept = findings.filter(
            (finding) => onPath[finding[0]] && wanted.every((term) => mentions(finding, term)),
        );
        return kept.length > 0 ? [/** @type {Cause} */ ([kept, heading, subject, anchor])] : [];
    });
}

/** @param {Cause[][]} results For each card. */
function showCounts(results) {
    for (const section of findAll('.findings')) {
        const count = results.reduce(
            (sum, causes, index) => sum + (section.contains(cards[index]) ? causes.length : 0),
            0,
        );
        find('.count', section).textContent = String(count);
        section.classList.toggle('filtered-out', count === 0);
        const question = tiles.get(`#${section.id}`);
        if (!question) continue;
        find('.count', question.tile).textContent = String(count);
        question.tile.className = count > 0 ? question.tone : 'none';
    }
}

/** @param {Cause[][]} results */
function countByPage(results) {
    /** @type {Record<string, Uint32Array>} */
    const counts = { error: new Uint32Array(pages.length), warning: new Uint32Array(pages.length) };
    cards.forEach(({ dataset: { state, severity = '' } }, index) => {
        if (state === 'new' && severity in counts)
            for (const [findings] of results[index]) for (const [page] of findings) counts[severity][page]++;
    });
    return counts;
}

const pressCount = find('#presses .count')?.textContent;

/** @param {Query} query */
function filterPresses({ onPath }) {
    const rows = findAll('#presses [data-page]');
    for (const row of rows) row.hidden = !onPath[Number(row.dataset.page)];
    if (pressCount)
        find('#presses .count').textContent = onPath.includes(false)
            ? String(rows.filter((row) => !row.hidden).length)
            : pressCount;
}

/** @param {string} anchor Of a cause to draw, or empty. */
function applyFilters(anchor) {
    const query = readQuery();
    const isFiltered = String(chosenFilters()) !== '';
    const results = cards.map((card) => filterGroup(card, query));
    const areFew = results.filter((causes) => causes.length > 0).length <= MAX_GROUPS_TO_OPEN;
    cards.forEach((card, index) => {
        drawGroup(card, results[index], anchor);
        card.open = openAtFirst[index] || (isFiltered && areFew);
    });
    showCounts(results);
    filterPresses(query);
    drawPages(
        [...pages.keys()].filter((index) => query.onPath[index]),
        countByPage(results),
    );
    const total = counted(countFindings(groups.flat()), 'finding');
    const page = field('page').value;
    find('#matches').textContent = isFiltered
        ? `${countFindings(results.flat())} of ${total} ${page ? `are shown: only those on ${page}` : 'match.'}`
        : `${total}, grouped by cause, worst first.`;
    find('#clear').hidden = !isFiltered;
}

/** @param {string} anchor */
function goTo(anchor) {
    const target = document.getElementById(anchor);
    target?.closest('details')?.setAttribute('open', '');
    for (const cause of findAll('.linked')) cause.classList.remove('linked');
    target?.classList.add('linked');
    target?.scrollIntoView();
}

/** The fragment is an element's id, or the filters with that id as `at`. */
function readAddress() {
    const fragment = location.hash.slice(1);
    const given = new URLSearchParams(fragment.includes('=') ? fragment : `at=${fragment}`);
    const anchor = given.get('at') ?? '';
    const before = String(chosenFilters());
    for (const id of FILTERS) field(id).value = given.get(id) ?? '';
    const isDrawn = find('#matches').textContent && (!anchor || document.getElementById(anchor));
    if (!isDrawn || String(chosenFilters()) !== before) applyFilters(anchor);
    goTo(anchor);
}

/** @param {string} [anchor] */
function fragmentFor(anchor) {
    const filters = chosenFilters();
    if (anchor) filters.set('at', anchor);
    return `#${String(filters).replaceAll('%2F', '/')}`;
}

function onFiltersChanged() {
    applyFilters('');
    // A report that a CI system shows in a sandbox may not change its history.
    try {
        history.replaceState(null, '', fragmentFor());
    } catch {
        location.replace(fragmentFor());
    }
}

/** @param {string} label */
function isolatePage(label) {
    location.hash = `#${new URLSearchParams({ page: label.trim(), at: 'filters' })}`.replaceAll('%2F', '/');
}

function startFilters() {
    const form = find('#filters');
    let timer = 0;
    form.addEventListener('input', () => {
        window.clearTimeout(timer);
        timer = window.setTimeout(onFiltersChanged, TYPING_PAUSE_MS);
    });
    form.addEventListener('submit', (event) => event.preventDefault());
    find('#clear').addEventListener('click', () => {
        for (const id of FILTERS) field(id).value = '';
        onFiltersChanged();
        field('search').focus();
    });
    document.addEventListener('keydown', (event) => {
        if (event.key !== '/' || event.ctrlKey || event.metaKey || event.target instanceof HTMLInputElement) return;
        event.preventDefault();
        field('search').focus();
    });
    document.addEventListener('click', (event) => {
        const link = event.target instanceof Element && event.target.closest("a[href^='#']");
        if (!(link instanceof HTMLAnchorElement) || String(chosenFilters()) === '') return;
        event.preventDefault();
        location.hash = fragmentFor(link.hash.slice(1));
        goTo(link.hash.slice(1));
    });
    window.addEventListener('hashchange', readAddress);
    form.hidden = groups.length === 0;
    readAddress();
}
