// Turns the roots that the reader ticks into a command to copy.
/* exported drawTick, startAccepting */

const JSON_REPORT = 'site-check-report.json';

// Another run's report may come to have this address.
const STORAGE_KEY = `sitecheck ${location.pathname} ${find('footer').textContent}`;

/** The pages that are ticked, by the index of their root. @type {Map<number, Set<number>>} */
const ticked = new Map();
/** What each box stands for. @type {WeakMap<Element, () => void>} */
const refreshers = new WeakMap();
const tray = Object.assign(element('section', 'tray control'), { ariaLabel: 'Accept what is ticked', hidden: true });

/** @param {string} word */
function quoteForShell(word) {
    return /^[\w./:-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** A report that was opened from a folder has its JSON beside it, wherever that was unpacked. */
function jsonPath() {
    if (location.protocol !== 'file:') return JSON_REPORT;
    const { pathname } = new URL(JSON_REPORT, location.href);
    return decodeURIComponent(pathname).replace(/^\/(?=[A-Z]:)/i, '');
}

function updateTray() {
    const start = (find('#accept-start').textContent ?? '').slice(0, -JSON_REPORT.length) + quoteForShell(jsonPath());
    const terms = ['reason', 'until']
        .filter((name) => field(name).value.trim())
        .map((name) => `--${name}=${quoteForShell(field(name).value.trim())}`);
    find('#command').textContent = [start, ...[...ticked].flatMap(argumentsFor), ...terms].join(' ');
    find('strong', tray).textContent = `Accept ${counted(ticked.size, 'fault')}`;
    find('#copy').textContent = 'Copy';
    tray.hidden = ticked.size === 0;
    // Or the keyboard's focus would move on behind the tray.
    document.documentElement.style.scrollPaddingBottom = `${tray.hidden ? 0 : tray.offsetHeight + 24}px`;
    for (const box of findAll('.tick input')) refreshers.get(box)?.();
    saveTicks();
}

/**
 * The root's id, or that with each of the ticked pages if it has others.
 * @param {[number, Set<number>]} entry
 */
function argumentsFor([index, chosen]) {
    const [causes] = roots[index];
    const [id] = texts[causes[0][3]].split('-');
    if (chosen.size === pagesOf(causes).size) return [id];
    return [...chosen].map((page) => quoteForShell(`${id}:${texts[pages[page][3]]}`));
}

function saveTicks() {
    const ticks = [...ticked].map(([index, chosen]) => [index, [...chosen]]);
    try {
        sessionStorage.setItem(STORAGE_KEY, JSON.stringify([ticks, field('reason').value, field('until').value]));
    } catch {
        // A report that a CI system shows in a sandbox has no storage.
    }
}

function restoreTicks() {
    try {
        const [ticks, reason, until] = JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? '[[], "", ""]');
        for (const [index, chosen] of ticks) if (roots[index]) ticked.set(index, new Set(chosen));
        [field('reason').value, field('until').value] = [reason, until];
    } catch {
        // As above.
    }
}

/**
 * A box for these pages of the root. There is none if the run wrote nothing to accept from.
 * @param {Root} root
 * @param {number[]} shown
 * @param {string} label
 */
function drawTick(root, shown, label) {
    if (!find('#accept-start')) return [];
    const index = roots.indexOf(root);
    const [id] = texts[root[0][0][3]].split('-');
    const box = Object.assign(element('input', ''), { type: 'checkbox', value: id });
    const refresh = () => {
        const count = shown.filter((page) => ticked.get(index)?.has(page)).length;
        Object.assign(box, { checked: count === shown.length, indeterminate: count > 0 && count < shown.length });
    };
    refresh();
    refreshers.set(box, refresh);
    box.addEventListener('change', () => {
        const chosen = ticked.get(index) ?? new Set();
        for (const page of shown) chosen[box.checked ? 'add' : 'delete'](page);
        if (chosen.size > 0) ticked.set(index, chosen);
        else ticked.delete(index);
        updateTray();
        box.scrollIntoView({ block: 'nearest' });
    });
    return [element('label', 'tick control', box, label)];
}

async function copyCommand() {
    getSelection()?.selectAllChildren(find('#command'));
    try {
        await navigator.clipboard.writeText(find('#command').textContent ?? '');
        find('#copy').textContent = 'Copied';
    } catch {
        // A page on plain http has no clipboard.
        find('#copy').textContent = 'Press Ctrl+C';
    }
}

function startAccepting() {
    if (!find('#accept-start')) return;
    const untick = () => {
        ticked.clear();
        updateTray();
    };
    tray.append(
        element('strong', ''),
        element(
            'label',
            'reason',
            'Reason',
            Object.assign(element('input', ''), { id: 'reason', placeholder: 'Why it is intended' }),
        ),
        element('label', '', 'Until', Object.assign(element('input', ''), { id: 'until', type: 'date' })),
        button('', 'Untick all', untick),
        element(
            'div',
            'command',
            Object.assign(element('code', ''), { id: 'command', tabIndex: 0 }),
            Object.assign(button('primary', '', copyCommand), { id: 'copy' }),
        ),
    );
    tray.addEventListener('input', updateTray);
    find('main').append(tray);
    find('#tick-hint').hidden = false;
    restoreTicks();
    updateTray();
}
