// Draws the lists of causes, findings and pages, a few entries at a time.
/* exported drawGroup, drawPages, expandLists */

const FIRST_CAUSES = 10;
const FIRST_FINDINGS = 3;
const FIRST_PAGES = 20;
const MORE_AT_ONCE = 200;

/** What adds entries to a list, by the button that offers them. @type {WeakMap<Element, (count: number) => HTMLElement[]>} */
const adders = new WeakMap();

/**
 * Fills `list` with the first items, and `footer` with a button that adds more.
 * @template Item
 * @param {HTMLElement} list
 * @param {HTMLElement} footer
 * @param {Item[]} items
 * @param {number} first
 * @param {(item: Item) => HTMLElement} draw
 */
function fill(list, footer, items, first, draw) {
    // The button may go, so the keyboard carries on from the first new entry.
    const more = button('more', '', () => find('a, button', add(MORE_AT_ONCE)[0])?.focus());
    /** @param {number} count */
    const add = (count) => {
        const nodes = items.slice(list.childElementCount, list.childElementCount + count).map(draw);
        list.append(...nodes);
        const left = items.length - list.childElementCount;
        more.textContent = left > MORE_AT_ONCE ? `Show ${MORE_AT_ONCE} more of ${left}` : `Show ${left} more`;
        if (left === 0) more.remove();
        return nodes;
    };
    adders.set(more, add);
    list.replaceChildren();
    footer.replaceChildren(more);
    add(items.length === first + 1 ? items.length : first);
}

/**
 * Adds up to `budget` entries to the lists that are cut.
 * @param {number} budget
 */
function expandLists(budget) {
    for (let buttons = findAll('.more'); buttons.length > 0 && budget > 0; buttons = findAll('.more'))
        for (const more of buttons) budget -= adders.get(more)?.(Math.min(budget, MORE_AT_ONCE)).length ?? 1;
}

/** @param {Page} page */
function drawWhere([, link, productionLink, label]) {
    const path = element('samp', '', texts[label]);
    const where = element(
        'div',
        'where',
        texts[link] ? Object.assign(element('a', '', path), { href: texts[link] }) : path,
    );
    if (texts[productionLink])
        where.append(Object.assign(element('a', 'aside', 'production'), { href: texts[productionLink] }));
    if (pages.length > 1 && !field('page').value)
        where.append(button('aside control', 'only this page', () => isolatePage(texts[label])));
    return where;
}

/** @param {Finding} finding */
function drawFinding([page, , note, ...evidence]) {
    const item = element('li', '', drawWhere(pages[page]));
    if (texts[note]) item.append(element('samp', 'note', texts[note]));
    const terms = evidence.map((ref, index) => {
        if (index % 2 === 0) return element('dt', '', texts[ref]);
        if (texts[evidence[index - 1]] !== 'Steps') return element('dd', '', element('code', '', texts[ref]));
        return element(
            'dd',
            '',
            element('ol', '', ...texts[ref].split('\n').map((step) => element('li', '', element('samp', '', step)))),
        );
    });
    if (terms.length > 0) item.append(element('dl', '', ...terms));
    return item;
}

/** @param {Cause[]} causes */
function pagesOf(causes) {
    return new Set(causes.flatMap(([findings]) => findings.map(([page]) => page)));
}

/**
 * @param {Cause} cause
 * @param {boolean} isOpen Whether it is a new error or warning.
 */
function drawCause(cause, isOpen) {
    const [findings, heading, subject, anchor] = cause;
    const [id] = texts[anchor].split('-');
    const reached = pagesOf([cause]);
    const title = element('h4', '', element('samp', '', texts[heading]));
    if (texts[subject]) title.append(' ', element('code', '', texts[subject]));
    const link = Object.assign(element('a', 'id', id), { href: `#${texts[anchor]}`, title: 'Link to this cause' });
    const header = element('header', '', title, element('span', 'extent', counted(reached.size, 'page')), link);
    if (isOpen) header.append(drawTick(id));
    const [list, footer] = [element('ul', 'places'), element('p', 'rest')];
    fill(list, footer, findings, FIRST_FINDINGS, drawFinding);
    return Object.assign(element('article', 'cause', header, ...picturesOf(texts[anchor], reached), list, footer), {
        id: texts[anchor],
    });
}

/**
 * @param {HTMLElement} card
 * @param {Cause[]} causes
 * @param {string} wanted The anchor of a cause that must be drawn.
 */
function drawGroup(card, causes, wanted) {
    const isOpen = card.dataset.state === 'new' && card.dataset.severity !== 'info';
    const place = causes.findIndex((cause) => texts[cause[3]] === wanted);
    const ordered = place < FIRST_CAUSES ? causes : [causes[place], ...causes.filter((_, index) => index !== place)];
    fill(find('.causes', card), find(':scope > .rest', card), ordered, FIRST_CAUSES, (cause) =>
        drawCause(cause, isOpen),
    );
    find('.extent', card).textContent = `${counted(causes.length, 'cause')}, ${counted(pagesOf(causes).size, 'page')}`;
    card.hidden = causes.length === 0;
}

/**
 * @param {number[]} shown
 * @param {Record<string, Uint32Array>} counts For each severity, the new findings of each page.
 */
function drawPages(shown, counts) {
    fill(find('#pages tbody'), find('#pages .rest'), shown, FIRST_PAGES, (index) => {
        const [status, , , , title] = pages[index];
        const cells = ['error', 'warning'].map((severity) =>
            element('td', counts[severity][index] ? severity : 'none', String(counts[severity][index])),
        );
        const name = element('td', '', drawWhere(pages[index]), element('samp', 'note', texts[title]));
        return element('tr', '', name, element('td', '', String(status || 'none')), ...cells);
    });
    find('#pages .count').textContent = String(shown.length);
}
