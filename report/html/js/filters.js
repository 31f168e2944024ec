// The filters. They live in the address, and every list, picture and count obeys them.
/* exported isolatePage, startFilters */

/**
 * @typedef {{ word: string, inText: Uint8Array }} Term
 * @typedef {{ terms: Term[], onPath: boolean[] }} Query
 */

const FILTERS = ['search', 'severity', 'state', 'rule', 'path', 'page'];
const MAX_ROOTS_TO_OPEN = 2;
const TYPING_PAUSE_MS = 120;

/**
 * A text as it is searched: without case, accents or percent signs, so that "creme" and "crème" find cr%C3%A8me.
 * @param {string} text
 */
function searchable(text) {
    if (!/[^ -$&-~]/.test(text)) return text.toLowerCase();
    const decoder = new TextDecoder();
    const decoded = text.replace(/(%[\da-f]{2})+/gi, (run) =>
        decoder.decode(Uint8Array.from(run.slice(1).split('%'), (digits) => parseInt(digits, 16))),
    );
    return decoded.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
}

const lowerTexts = texts.map(searchable);

function chosenFilters() {
    return new URLSearchParams(FILTERS.map((id) => [id, field(id).value.trim()]).filter(([, value]) => value));
}

/** @returns {Query} */
function readQuery() {
    const words = searchable(field('search').value).split(/\s+/).filter(Boolean);
    const path = searchable(field('path').value.trim());
    const page = field('page').value;
    /** @param {Page} each */
    const isOnPath = ([, link, , label]) =>
        (!page || texts[label].trim() === page) &&
        (lowerTexts[label].includes(path) || (path.includes(':') && lowerTexts[link].includes(path)));
    return {
        terms: words.map((word) => ({ word, inText: Uint8Array.from(lowerTexts, (text) => +text.includes(word)) })),
        onPath: pages.map(isOnPath),
    };
}

/**
 * @param {Cause} cause
 * @param {Finding} finding
 * @param {Term} term
 */
function mentions([, heading, subject, anchor, , rule, title], finding, { word, inText }) {
    // An id is shown after a hash sign. Any few digits are in some id.
    const isId = word.length > 5 && texts[anchor].includes(word.replace(/^#/, ''));
    const [, link, , label, pageTitle] = pages[finding[0]];
    return (
        isId || [heading, subject, rule, title, link, label, pageTitle, ...finding.slice(1)].some((ref) => inText[ref])
    );
}

/**
 * A filter takes away pages, and never a part of what a root has on a page: accepting takes all of that.
 * @param {Root} root
 * @param {Query & {rule: string}} query
 * @returns {Shown[]}
 */
function filterRoot(root, { terms, onPath, rule }) {
    const [all] = root;
    const passed = new Set();
    for (const cause of all.filter((each) => !rule || texts[each[5]] === rule))
        for (const finding of cause[0])
            if (onPath[finding[0]] && terms.every((term) => mentions(cause, finding, term))) passed.add(finding[0]);
    const causes = all
        .map(([findings, ...rest]) => /** @type {Cause} */ ([findings.filter(([page]) => passed.has(page)), ...rest]))
        .filter(([findings], index) => index === 0 || findings.length > 0);
    return passed.size > 0 ? [{ root, causes }] : [];
}

/** @param {Shown[]} shown */
function countByPage(shown) {
    /** @type {Record<string, Uint32Array>} */
    const counts = { error: new Uint32Array(pages.length), warning: new Uint32Array(pages.length) };
    for (const { root, causes } of shown) {
        const [severity, state] = [texts[root[2]], texts[root[3]]];
        if (state === 'new' && severity in counts) for (const page of pagesOf(causes)) counts[severity][page]++;
    }
    return counts;
}

const changeCount = find('#changes .count')?.textContent;

/** @param {Query} query */
function filterChanges({ terms, onPath }) {
    const rows = findAll('#changes li');
    for (const row of rows) {
        const text = searchable(row.textContent ?? '');
        const isOnPath = row.dataset.pages
            ?.trim()
            .split(' ')
            .some((page) => onPath[Number(page)]);
        row.hidden = !isOnPath || !terms.every(({ word }) => text.includes(word));
    }
    if (!changeCount) return;
    const count = rows.filter((row) => !row.hidden).length;
    find('#changes .count').textContent = count < rows.length ? String(count) : changeCount;
    find('#changes').classList.toggle('filtered-out', count === 0);
    if (count < rows.length) find('#changes details')?.setAttribute('open', '');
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

/** @param {boolean} isShown */
function unfoldFilters(isShown) {
    find('#narrow').hidden = !isShown;
    find('#unfold').ariaExpanded = String(isShown);
}

/** @param {string} anchor Of a cause to draw, or empty. */
function applyFilters(anchor) {
    const query = readQuery();
    const isFiltered = String(chosenFilters()) !== '';
    const [severity, state, rule, page] = ['severity', 'state', 'rule', 'page'].map((id) => field(id).value);
    const shown = roots
        .filter((root) => (!severity || texts[root[2]] === severity) && (!state || texts[root[3]] === state))
        .flatMap((root) => filterRoot(root, { ...query, rule }));
    const open = new Set(findAll('.root[open]').map(({ id }) => id));
    const opensAll = isFiltered && shown.length <= MAX_ROOTS_TO_OPEN;
    for (const section of findAll('.findings')) {
        const own = shown.filter(({ root }) => root[1] === Number(section.dataset.section));
        drawSection(section, own, anchor, (id) => opensAll || open.has(id));
    }
    filterChanges(query);
    filterPresses(query);
    drawPages(
        [...pages.keys()].filter((index) => query.onPath[index]),
        countByPage(shown),
    );
    for (const link of findAll('.contents a:has(.count)'))
        find('.count', link).textContent = find(`${link.getAttribute('href')} .count`).textContent;
    const share = `${shown.length} of ${counted(roots.length, 'fault')}`;
    find('#matches').textContent = !isFiltered ? '' : page ? `${share}: only those on ${page}.` : `${share} match.`;
    if (severity || state || rule || field('path').value) unfoldFilters(true);
    find('#clear').hidden = !isFiltered;
}

/** @param {string} anchor */
function goTo(anchor) {
    const target = document.getElementById(anchor);
    for (const card of [target?.closest('details'), target?.closest('.root')]) card?.setAttribute('open', '');
    for (const cause of findAll('.linked')) cause.classList.remove('linked');
    target?.classList.add('linked');
    target?.scrollIntoView();
}

/** The fragment is an element's id, or the filters with that id as `at`. */
function readAddress(isFirst = false) {
    const fragment = location.hash.slice(1);
    const given = new URLSearchParams(fragment.includes('=') ? fragment : `at=${fragment}`);
    const anchor = given.get('at') ?? '';
    const before = String(chosenFilters());
    for (const id of FILTERS) field(id).value = given.get(id) ?? '';
    const isDrawn = !isFirst && (!anchor || document.getElementById(anchor));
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
    window.addEventListener('hashchange', () => readAddress());
    find('#unfold').addEventListener('click', () => unfoldFilters(find('#narrow').hidden));
    form.hidden = roots.length === 0 && !changeCount;
    readAddress(true);
}
