// Draws the lists of roots, findings and pages, a few entries at a time.
/* exported drawSection, drawPages, expandLists */

const FIRST_ROOTS = 10;
const FIRST_THAT_DO_NOT_COUNT = 3;
const FIRST_FOLLOWERS = 5;
const FIRST_FINDINGS = 3;
const FIRST_PAGES = 20;
const MORE_AT_ONCE = 200;
/** @type {Record<string, string>} */
const BADGES = { error: 'Error', warning: 'Warning', info: 'Note' };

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
    const more = button('more', '', () => find('summary, a, button', add(MORE_AT_ONCE)[0])?.focus());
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

/**
 * @param {'h3' | 'h4'} tag
 * @param {Cause} cause
 * @param {Set<number>} reached
 * @param {number} total How many pages it has without the filters.
 */
function drawSummary(tag, [, heading, subject, , location], reached, total = reached.size) {
    const title = element(tag, '', element('samp', '', texts[heading]));
    if (texts[subject]) title.append(' ', element('code', '', texts[subject]));
    const gist = element('span', 'gist');
    if (texts[location]) gist.append(element('code', 'location', texts[location]));
    const extent = total === 1 ? texts[pages[[...reached][0]][3]] : counted(total, 'page');
    gist.append(element('samp', '', reached.size < total ? `${reached.size} of ${extent}` : extent));
    return element('summary', '', title, gist);
}

/**
 * @param {Cause} cause
 * @param {(finding: Finding) => HTMLElement} drawPlace
 */
function drawCause(cause, drawPlace) {
    const [findings, , , anchor, , rule, , fix, meaning] = cause;
    const [list, footer] = [element('ul', 'places'), element('p', 'rest')];
    fill(list, footer, findings, FIRST_FINDINGS, drawPlace);
    const body = element('div', 'cause', list, footer, ...picturesOf(texts[anchor], pagesOf([cause])));
    body.dataset.rule = texts[rule];
    const advice = [
        element('strong', '', 'How to fix:'),
        ' ',
        element('samp', '', texts[fix]),
        element('samp', 'note', texts[meaning]),
    ];
    if (texts[fix]) body.append(element('p', 'advice', ...advice));
    const link = Object.assign(element('a', 'id', texts[anchor].split('-')[0]), { href: `#${texts[anchor]}` });
    body.append(element('p', 'names', element('code', 'rule', texts[rule]), link));
    return body;
}

/**
 * `items` with the wanted one at the front, if it would not be drawn at first.
 * @template Item
 * @param {Item[]} items
 * @param {number} first
 * @param {(item: Item) => boolean} isWanted
 */
function withWanted(items, first, isWanted) {
    const place = items.findIndex(isWanted);
    return place < first ? items : [items[place], ...items.toSpliced(place, 1)];
}

/**
 * @param {Cause[]} causes
 * @param {string} wanted
 * @param {boolean} opensFirst
 */
function drawFollowers(causes, wanted, opensFirst) {
    const [list, footer] = [element('div', ''), element('p', 'rest')];
    const ordered = withWanted(causes, FIRST_FOLLOWERS, (cause) => texts[cause[3]] === wanted);
    fill(list, footer, ordered, FIRST_FOLLOWERS, (cause) =>
        Object.assign(
            element('details', '', drawSummary('h4', cause, pagesOf([cause])), drawCause(cause, drawFinding)),
            {
                id: texts[cause[3]],
                open: opensFirst && cause === causes[0],
            },
        ),
    );
    return element('div', 'followers', element('p', 'note', 'The same fault also shows as:'), list, footer);
}

/**
 * @param {Shown} shown
 * @param {string} wanted
 */
function drawRoot({ root, causes }, wanted) {
    const [all, , severity, state] = root;
    const [own, ...followers] = causes;
    const reached = pagesOf(causes);
    const summary = drawSummary('h3', own, reached, pagesOf(all).size);
    find('.gist', summary).prepend(element('span', 'badge', BADGES[texts[severity]]));
    if (followers.length > 0)
        find('.gist', summary).append(
            element(
                'span',
                '',
                element('b', '', `+ ${followers.length} related: `),
                element('samp', '', texts[followers[0][6]]),
            ),
        );
    const isOpen = texts[state] === 'new' && texts[severity] !== 'info';
    // Such a rule gives one id to faults that may have nothing in common, as two dead pages have.
    const ticksPages = isOpen && own[9] > 0 && reached.size > 1;
    const body = drawCause(own, (finding) => {
        const place = drawFinding(finding);
        if (ticksPages) find('.where', place).append(...drawTick(root, [finding[0]], 'Accept this page'));
        return place;
    });
    const label = reached.size === 1 ? 'Accept' : `Accept on ${reached.size} pages`;
    if (isOpen) find('.names', body).append(...drawTick(root, [...reached], label));
    const card = Object.assign(element('details', 'root', summary, body), { id: texts[own[3]] });
    Object.assign(card.dataset, { severity: texts[severity], state: texts[state] });
    // An exception has no picture of its own, but what it left dead has.
    if (followers.length > 0) card.append(drawFollowers(followers, wanted, !find('.pictures', body)));
    return card;
}

/**
 * @param {HTMLElement} section
 * @param {Shown[]} shown
 * @param {string} wanted The anchor of a cause that must be drawn.
 * @param {(anchor: string) => boolean} isOpen
 */
function drawSection(section, shown, wanted, isOpen) {
    const first = section.matches('#blocks, #review') ? FIRST_ROOTS : FIRST_THAT_DO_NOT_COUNT;
    const ordered = withWanted(shown, first, ({ causes }) => causes.some((cause) => texts[cause[3]] === wanted));
    fill(find('.roots', section), find(':scope > .rest', section), ordered, first, (each) => {
        const card = drawRoot(each, wanted);
        return Object.assign(card, { open: isOpen(card.id) });
    });
    find('.count', section).textContent = String(shown.length);
    section.classList.toggle('filtered-out', shown.length === 0);
}

/**
 * @param {number[]} shown
 * @param {Record<string, Uint32Array>} counts For each severity, the new roots of each page.
 */
function drawPages(shown, counts) {
    fill(find('#pages tbody'), find('#pages .rest'), shown, FIRST_PAGES, (index) => {
        const [status, , , label, title] = pages[index];
        const cells = ['error', 'warning'].map((severity) =>
            element('td', counts[severity][index] ? severity : 'none', String(counts[severity][index])),
        );
        const where = drawWhere(pages[index]);
        if (pages.length > 1 && !field('page').value)
            where.append(button('aside control', 'only this page', () => isolatePage(texts[label])));
        const name = element('td', '', where, element('samp', 'note', texts[title]));
        return element('tr', '', name, element('td', '', String(status || 'none')), ...cells);
    });
    find('#pages .count').textContent = String(shown.length);
}
