"""Lists, columns and charts that lose their data, and the harmless releases that look like it."""

from sites import page, prose
from suite import Pair, Result, Suite, on, same

LOST = "compare/data-lost"
TEAS = [("Sencha", "Green", "£8.50"), ("Assam", "Black", "£6.00"), ("Rooibos", "Herbal", "£5.20"), ("Matcha", "Green", "£14.00")]
OTHERS = [("Keemun", "Black", "£9.00"), ("Mint", "Herbal", "£4.10"), ("Gyokuro", "Green", "£19.00")]
HEADERS = ("Name", "Kind", "Price")
ICON = '<svg width="16" height="16"><circle cx="8" cy="8" r="8"/></svg>'


def table(rows, headers=HEADERS, more=""):
    head = "".join(f"<th>{name}</th>" for name in headers)
    body = "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in rows)
    return f"<table><thead><tr>{head}</tr></thead><tbody>{body}{more}</tbody></table>"


def cards(rows, template='<b>{}</b><p class="kind">{}</p><p>Price: <span>{}</span></p>'):
    return '<div class="teas">' + "".join(f'<div class="card">{template.format(*row)}</div>' for row in rows) + "</div>"


def grid(rows):
    def line(cells, role):
        return '<div role="row" style="display:flex;gap:9px">' + "".join(f'<div role="{role}">{cell}</div>' for cell in cells) + "</div>"

    return f'<div role="grid">{line(HEADERS, "columnheader")}<div role="rowgroup">{"".join(line(row, "gridcell") for row in rows)}</div></div>'


def with_column(index, value, rows=TEAS):
    return [row[:index] + (value,) + row[index + 1:] for row in rows]


def canvas(values, draw="g.fillRect(40 + n * 360 / all.length, 170 - v, 240 / all.length, v)", delay_frames=0):
    """With a grid, axes, labels and a legend. It may grow into place."""
    return f"""<canvas id="c" width="400" height="200" aria-label="Sales"></canvas><script>
        const g = c.getContext('2d');
        (function frame(left) {{
            g.reset(); g.fillStyle = '#666'; g.fillText('Green tea', 150, 14); g.fillText('Black tea', 270, 14);
            for (let y = 50; y <= 170; y += 30) {{ g.fillRect(30, y, 370, 1); g.fillText(170 - y, 4, y) }}
            g.fillRect(30, 30, 1, 140); g.fillStyle = g.strokeStyle = '#28c'; g.fillRect(105, 4, 40, 12); g.fillRect(225, 4, 40, 12);
            g.lineWidth = 2; {list(values)}.map(v => v / (1 + left)).forEach((v, n, all) => {draw}); g.stroke();
            if (left) requestAnimationFrame(() => frame(left - 1));
        }})({delay_frames})</script>"""


def svg(values):
    bars = "".join(f'<rect x="{40 + n * 60}" y="{170 - v}" width="40" height="{v}" fill="#28c"/>' for n, v in enumerate(values))
    return (
        '<svg width="400" height="200"><title>Sales</title><rect width="400" height="200" fill="#fafafa"/>'
        '<path class="domain" d="M30,30V170H400" stroke="#000" fill="none"/><line x1="30" x2="400" y1="90" y2="90" stroke="#ccc"/>'
        f'<rect x="105" y="4" width="40" height="12" fill="#28c"/><text x="150" y="14">Green tea</text>{bars}</svg>'
    )


def release(before, after, rules=""):
    production, preview = (page(f"{prose('Tea', 3)}<h2>Teas</h2>{content}<p>Prices include tax.</p>") for content in (before, after))
    return Pair(production, preview, rules, near="" if LOST in rules else LOST)


SALES = [60, 120, 90, 40, 100, 70]
LINE = "g.lineTo(40 + n * 60, 170 - v)"
NOTES = [row + (note,) for row, note in zip(TEAS, ("", "", "New", ""))]
PANELS = "".join(f'<div class="panel"><h3>{name}</h3>%s</div>' for name in ("Loose", "Bagged"))

PAIRS = {
    "/table-empty": release(table(TEAS), table([]), LOST),
    "/table-says-so": release(table(TEAS), table([], more='<tr><td colspan="3">Ei tietoja</td></tr>'), LOST),
    "/table-gives-way-to-a-notice": release(table(TEAS), "<p>No teas yet.</p>", LOST),
    "/one-table-of-two": release(PANELS % (table(TEAS), table(OTHERS)), PANELS % (table([]), table(OTHERS)), LOST),
    "/cards-empty": release(cards(TEAS), cards([]), LOST),
    "/grid-empty": release(grid(TEAS), grid([]), LOST),
    "/table-removed": release(table(TEAS), "", "compare/structure"),
    "/table-becomes-cards": release(table(TEAS), cards(OTHERS) + table([]).replace("<table", "<table hidden"), "compare/structure"),
    "/one-record-left": release(table(TEAS) + cards(OTHERS), table(TEAS[:1]) + cards(OTHERS[:1])),
    "/two-were-no-list": release(table(TEAS[:2]), table([])),
    "/column-blank": release(table(TEAS), table(with_column(1, "—")), LOST),
    "/column-zero-in-other-records": release(grid(TEAS), grid(with_column(2, "£0.00", OTHERS)), LOST),
    "/field-blank": release(cards(TEAS), cards(with_column(2, "")), LOST),
    "/part-of-a-line-blank": release(cards(TEAS, "{} · {} · {}"), cards(with_column(1, ""), "{} · {} · {}"), LOST),
    "/column-removed": release(table(TEAS), table([row[::2] for row in TEAS], HEADERS[::2])),
    "/column-becomes-icons": release(table(TEAS), table(with_column(1, ICON))),
    "/optional-column": release(table(NOTES, HEADERS + ("Note",)), table([row + ("",) for row in OTHERS], HEADERS + ("Note",))),
    "/field-moves-on": release(cards(TEAS, "<p>{}</p><p>{}</p>"), cards(OTHERS, "<p></p><p>{}</p><p>{}</p>")),
    "/canvas-empty": release(canvas(SALES), canvas([]), LOST),
    "/line-empty": release(canvas(SALES, LINE), canvas([], LINE), LOST),
    "/svg-empty": release(svg(SALES), svg([0] * 6), LOST),
    "/bars-become-a-line": release(canvas(SALES), canvas(SALES, LINE)),
    "/smaller-values-grow-in": release(canvas(SALES), canvas([9, 12, 8], delay_frames=20)),
    "/svg-with-other-values": release(svg(SALES), svg([5, 130])),
}


def details(r: Result) -> None:
    for path, message in {
        "/one-table-of-two": 'The table "Loose" is empty, and has 4 items on production',
        "/column-blank": 'The column "Kind" is blank in every item of the table "Teas"',
        "/column-zero-in-other-records": 'The column "Price" is zero in every item of the table "Teas"',
        "/part-of-a-line-blank": 'The field with "Green" is blank in every item of the list "Teas"',
        "/svg-empty": 'The chart "Sales" draws no data',
    }.items():
        same(on(r, path)["message"], message, path)


DATA = Suite("data", "check", [], PAIRS, details, blocks=False)
