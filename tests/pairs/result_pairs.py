"""The results of typing, choosing and pressing. Each page has names of its own, since like controls are sampled."""

import json

from sites import data, scripted
from suite import Pair, Result, Suite, on, same

DEAD, LOST, CHANGED = "compare/control-dead", "compare/result-lost", "compare/result-changed"
BIRDS = [("Wren", "Garden", 9), ("Heron", "Water", 90), ("Robin", "Garden", 14), ("Puffin", "Cliff", 28),
         ("Coot", "Water", 38), ("Gannet", "Cliff", 94), ("Finch", "Garden", 15), ("Grebe", "Water", 48)]
OTHERS = [("Kestrel", "Field", 34), ("Lapwing", "Field", 30), ("Swift", "Town", 16), ("Pigeon", "Town", 33), ("Skylark", "Field", 18)]
TABLE = "<table><thead><tr><th>Name<th>Home<th>Length<tbody id=rows></table>", "<tr><td>${b[0]}<td>${b[1]}<td>${b[2]} cm</tr>"
CARDS = "<div id=rows></div>", "<div><b>${b[0]}</b><p>${b[1]}</p><p>${b[2]} cm</p></div>"


def listing(controls: str, source: str, birds: list = BIRDS, layout: tuple = TABLE) -> str:
    draw = f"const all = {json.dumps(birds)}, draw = birds => rows.innerHTML = birds.map(b => `{layout[1]}`).join(''); draw(all);"
    return scripted(draw + source, f"{controls}<p id=note></p>{layout[0]}")


def search(name: str, event: str = "oninput", test: str = "b.join().includes(q.value)", **options) -> str:
    source = f"q.{event} = e => {{ if ((e.key ?? 'Enter') != 'Enter') return; note.textContent = 'Results'; draw(all.filter(b => {test})) }}"
    return listing(f'<input id=q placeholder="Search {name}" aria-label="Search {name}">', source, **options)


def select(name: str, test: str = "b[1] == s.value", **options) -> str:
    controls = f'<label>{name} <select id=s><option value="">Any<option>Garden<option>Water</select></label>'
    return listing(controls, f"s.onchange = () => {{ note.textContent = 'Narrowed'; draw(all.filter(b => {test})) }}", **options)


def combobox(name: str, test: str = "b[1] == home") -> str:
    controls = f"""<div id=c role=combobox aria-label="{name}" tabindex=0 onclick="o.hidden = false">Any</div>
        <div id=o role=listbox hidden><div role=option>Garden</div><div role=option>Water</div></div>"""
    return listing(controls, f"o.onclick = e => {{ const home = c.textContent = e.target.textContent; o.hidden = true; draw(all.filter(b => {test})) }}")


def left_open(html: str) -> str:
    return html.replace("o.hidden = true;", "").replace("<div role=option>Water</div>", "<div role=option>Water</div><div role=option>Cliff</div>")


def button(name: str, handler: str, start: str = "", **options) -> str:
    return listing(f"<button id=b>{name}</button>", f"{start}; b.onclick = () => {{ note.textContent = 'Done'; {handler} }}", **options)


def terms(name: str, handler: str) -> str:
    return scripted(f"agree.onchange = () => {{ note.textContent = 'Thank you'; {handler} }}",
                    f"<label><input id=agree type=checkbox> {name}</label><p id=note></p><button id=go disabled>Join</button>")


def total(name: str, amount: str) -> str:
    return scripted(f"b.onclick = () => note.textContent = 'Total ' + {amount}", f"<button id=b>{name}</button><p id=note></p>")


def toasted(name: str, handler: str) -> str:
    toast = "setInterval(() => add('<p style=position:fixed;bottom:0>Seen just now: ' + Math.random().toString(36) + '</p>'), 1700);"
    return scripted(f"{toast} b.onclick = () => {{ {handler} }}", f"<button id=b>{name}</button><p id=note></p>")


def paged(below: str, birds: list = BIRDS[:4]) -> str:
    return listing("", "", birds).replace("</table>", "</table>" + below)


CONTACT = scripted("", '<form action="/sent"><label>Your search engine <input name=via></label><label>Note <textarea></textarea></label></form>')
PAGER = '<nav aria-label="Pagination"><a href="#1">1</a> <a href="#2">2</a> <a href="#3">3</a></nav>'
FIRST_PAGE, NEXT_PAGE = "draw(all.slice(0, 4))", "draw(all.slice(4))"
BY_LENGTH = "draw([...all].sort((x, y) => x[2] - y[2]))"
ASKS_FIRST = "add('<button>Yes, sort them</button>')"
SAVES = "fetch('/keep', {method: 'POST'}).catch(() => {})"


def fetching(name: str, draw: str, path: str = "/sizes.json") -> str:
    return scripted(f"b.onclick = () => fetch('{path}').then(r => r.json()).then({draw})", f"<button id=b>{name}</button>")


FILES = {"/sizes.json": (data("Small and large"),) * 2, "/offers.json": (data("Two tins for the price of one"), data(""))}
PAIRS = {
    "/data-not-shown": Pair(fetching("Show sizes", "add"), fetching("Show sizes", "() => 0"), LOST),
    "/no-such-data": Pair(*[fetching("Show offers", "add", "/offers.json")] * 2, near=LOST),
    "/search-ignored": Pair(search("a"), search("a", test="true"), LOST),
    "/search-empty": Pair(search("b"), search("b", test="false"), LOST),
    "/search-dead": Pair(search("c"), search("c", "onsearching"), DEAD),
    "/search-needs-enter": Pair(search("d"), search("d", "onkeyup"), near=LOST),
    "/search-other-records": Pair(search("e"), search("e", birds=OTHERS), near=LOST),
    "/search-ignored-with-other-records": Pair(search("f"), search("f", test="true", birds=OTHERS), LOST),

    "/no-search": Pair(CONTACT, CONTACT),

    "/options-stay": Pair(left_open(combobox("Place")), left_open(combobox("Place", "true")), LOST),
    "/select-ignored": Pair(select("Home"), select("Home", "true"), LOST),
    "/select-without-such-records": Pair(select("Place"), select("Place", birds=OTHERS), near=LOST),
    "/combobox-ignored": Pair(combobox("Habitat"), combobox("Habitat", "true"), DEAD),

    "/pager-stuck": Pair(button("Next", NEXT_PAGE, FIRST_PAGE), button("Next", FIRST_PAGE, FIRST_PAGE), LOST),
    "/load-more": Pair(button("Older", NEXT_PAGE, FIRST_PAGE), button("Load more", "draw(all)", FIRST_PAGE), near=LOST),
    "/pager-gone": Pair(paged(PAGER), paged(""), "compare/landmark-missing"),
    "/pager-becomes-a-button": Pair(paged(PAGER), paged("""<button onclick="rows.append(rows.firstChild.cloneNode(true))">Show more</button>"""), excuse="the list needs no pager now"),
    "/sort-ignored-in-cards": Pair(button("Shortest", BY_LENGTH, layout=CARDS), button("Shortest", "", layout=CARDS), LOST),
    "/sort-behind-a-step": Pair(button("Smallest", BY_LENGTH), button("Smallest", ASKS_FIRST), near=LOST),
    "/sort-reversed": Pair(button("By length", BY_LENGTH), button("By length", BY_LENGTH.replace("x[2] - y[2]", "y[2] - x[2]")), CHANGED),

    "/stays-disabled": Pair(terms("I agree", "go.disabled = false"), terms("I agree", ""), LOST),
    "/other-total": Pair(total("Double", "2 * 8"), total("Double", "(2 + 8)"), CHANGED),
    "/random-number": Pair(total("Draw", "Math.random()"), total("Draw", "Math.random()"), near=CHANGED),
    "/saves-late": Pair(toasted("Keep", SAVES), toasted("Keep", f"setTimeout(() => {{ {SAVES} }}, 3000)"), near=DEAD),
    "/dead-among-toasts": Pair(toasted("Sizes", "note.textContent = 'Small and large'"), toasted("Sizes", ""), DEAD),
    "/idle-among-toasts": Pair(toasted("Colours", ""), toasted("Colours", ""), near=DEAD),
}
MESSAGES = {
    "/search-ignored": 'Typing "Heron" in "Search a" no longer filters the list',
    "/search-empty": 'Typing "Heron" in "Search b" no longer finds anything',
    "/select-ignored": 'Choosing "Garden" in "Home" no longer filters the list',
    "/pager-stuck": 'Pressing "Next" no longer pages the list',
    "/sort-ignored-in-cards": 'Pressing "Shortest" no longer sorts the list',
    "/stays-disabled": 'Pressing "I agree" no longer enables "Join"',
    "/other-total": 'Pressing "Double" shows "Total 10"; on production it shows "Total 16"',
}


def details(r: Result) -> None:
    same({path: on(r, path)["message"] for path in MESSAGES}, MESSAGES, "messages")
    same([p for p in r.page("/no-search")["pressed"] if p["action"] == "type"], [], "searches in a contact form")
    same([on(r, path)["severity"] for path in ("/pager-stuck", "/other-total")], ["error", "warning"], "severities")
    actions = [[p["action"] for p in r.page(path)["pressed"] if p["action"] != "tab"] for path in ("/search-dead", "/select-ignored", "/load-more")]
    same([each[0] for each in actions], ["type", "choose", "press"], "actions")


RESULTS = Suite("results", "gate", ["--without", "site,weight,phone", "--verbose"], PAIRS, details, FILES)
