// Turns the causes that the reader ticks into a command to copy.
/* exported drawTick, startAccepting */

const JSON_REPORT = 'site-check-report.json';

/** @type {Set<string>} */
const ticked = new Set();
const tray = Object.assign(element('section', 'tray control'), { ariaLabel: 'Accept the ticked causes', hidden: true });

/** @param {string} word */
function quoteForShell(word) {
    return /^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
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
    find('#command').textContent = [start, ...ticked, ...terms].join(' ');
    find('strong', tray).textContent = `Accept ${counted(ticked.size, 'cause')}`;
    find('#copy').textContent = 'Copy';
    tray.hidden = ticked.size === 0;
    for (const box of /** @type {HTMLInputElement[]} */ (findAll('.tick input'))) box.checked = ticked.has(box.value);
}

/** @param {string} id */
function drawTick(id) {
    const box = Object.assign(element('input', ''), {
        type: 'checkbox',
        value: id,
        checked: ticked.has(id),
        ariaLabel: `Accept ${id}`,
    });
    box.addEventListener('change', () => {
        if (box.checked) ticked.add(id);
        else ticked.delete(id);
        updateTray();
    });
    return element('label', 'tick control', box, 'Accept');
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
}
