// Lets the reader slide or flip between a cause's two pictures, and enlarge them.
/* exported picturesOf */

/** Only the markup holds them, so they move into each redrawn cause. */
const figures = findAll('.pictures');

/**
 * @param {HTMLElement} figure
 * @param {number} percent How much of the width shows production.
 */
function split(figure, percent) {
    figure.style.setProperty('--split', `${percent}%`);
    figure.dataset.shows = percent === 100 ? 'production' : percent === 0 ? 'preview' : 'both';
}

/** @param {HTMLElement} figure */
function addComparing(figure) {
    const slider = Object.assign(element('input', 'slider'), {
        type: 'range',
        ariaLabel: 'Share of the picture that shows production',
    });
    slider.addEventListener('input', () => split(figure, slider.valueAsNumber));
    find('.preview .shot', figure).after(slider);
    const modes = Object.entries({ beside: 'Side by side', slide: 'Slide', flip: 'Flip' }).map(([mode, label]) => {
        const choice = button('', label, () => {
            split(figure, mode !== 'flip' ? slider.valueAsNumber : figure.dataset.shows === 'production' ? 0 : 100);
            figure.dataset.mode = mode;
            for (const other of modes) other.ariaPressed = String(other === choice);
        });
        choice.ariaPressed = String(mode === 'beside');
        return choice;
    });
    return modes;
}

/** @param {HTMLElement} figure */
function enlarge(figure) {
    // It keeps the figure's room, so that the report does not move behind the dialog.
    const place = element('div', '');
    place.style.height = `${figure.offsetHeight}px`;
    figure.replaceWith(place);
    const dialog = Object.assign(element('dialog', '', figure), { ariaLabel: 'Enlarged pictures' });
    dialog.addEventListener('close', () => {
        place.replaceWith(figure);
        dialog.remove();
        find('.enlarge', figure).focus();
    });
    document.body.append(dialog);
    dialog.showModal();
    find('.mark', figure)?.scrollIntoView({ block: 'nearest', inline: 'center' });
}

/** @param {HTMLElement} figure */
function addControls(figure) {
    const modes = findAll('.side', figure).length === 2 ? addComparing(figure) : [];
    const marks = button('', 'Marks', () => (marks.ariaPressed = String(!figure.classList.toggle('unmarked'))));
    marks.ariaPressed = 'true';
    const tools = element('span', 'tools control');
    if (modes.length > 0) tools.append(element('span', 'modes', ...modes));
    if (find('rect', figure)) tools.append(marks);
    tools.append(
        button('enlarge', 'Enlarge', () => enlarge(figure)),
        button('close', 'Close', () => figure.closest('dialog')?.close()),
    );
    find('figcaption', figure).append(tools);
    for (const shot of findAll('.shot', figure))
        shot.addEventListener('click', () => {
            if (figure.dataset.mode === 'flip') modes[2].click();
            else if (!figure.closest('dialog')) enlarge(figure);
        });
}

/**
 * Those of the pages that are shown. If they have none, another page's shows the same cause, and names its page.
 * @param {string} anchor
 * @param {Set<number>} shownPages
 */
function picturesOf(anchor, shownPages) {
    const all = figures.filter((figure) => figure.dataset.cause === anchor);
    const own = all.filter((figure) => shownPages.has(Number(figure.dataset.page)));
    const shown = own.length > 0 ? own : all.slice(0, 1);
    for (const figure of shown) if (find('img', figure) && !find('.tools', figure)) addControls(figure);
    return shown;
}
