"""Close, Back, Hover and Tab. Like controls are tried once for a site, so each page has names of its own."""

from sites import page, scripted
from suite import Pair, Result, Suite, new_faults, on, same

LOST, KEYBOARD = "compare/result-lost", "compare/keyboard-lost"


def edited(source: str, *edits: tuple[str, str], rules: str = "", near: str = "") -> Pair:
    preview = source
    for old, new in edits:
        assert old in preview, old
        preview = preview.replace(old, new)
    return Pair(source, preview, rules, near)


def dialog(name: str) -> str:
    source = """const shut = () => { told.textContent = ''; d.hidden = true };
        show.onclick = () => { told.textContent = 'Tins hold 100 grams.'; d.hidden = false };
        d.querySelector('button').onclick = shut; onkeydown = e => { if (e.key == 'Escape') shut() }"""
    box = '<div id="d" role="dialog" aria-label="Sizes" hidden style="position:fixed;inset:20%;background:#eee"><button>Close</button><p id="told"></p></div>'
    return scripted(source, f'<button id="show">{name}</button>{box}')


def routed(name: str) -> str:
    source = f"""const draw = () => view.innerHTML = location.hash ? '<h2>A green tea</h2>' : '<button onclick=go()>{name}</button>';
        const go = () => {{ history.pushState({{}}, '', '#/tea'); draw() }}; onpopstate = draw; draw()"""
    return scripted(source, '<div id="view"></div>')


def menu(name: str) -> str:
    style = "<style>.sub{display:none} .menu:hover .sub{display:block}</style>"
    return page(f'<ul><li class="menu"><span>{name}</span><ul class="sub"><li><a href="#main">Green teas</a></li></ul></li></ul>', style)


def tools(role: str) -> str:
    return page(f'<div {role}><input type="button" value="Bold"> <input type="button" value="Italic" title="Slanted"></div>')


ON_PRESS = ("<span>", "<span onclick=\"this.nextSibling.style.display = 'block'\">")
ROVING = ('title="Slanted"', 'tabindex="-1"')
PAIRS = {
    "/dialog-stays": edited(dialog("Size guide"), ("d.hidden = true", "d.open = false"), rules=LOST),
    "/dialog-fades": edited(dialog("Tin guide"), ("d.hidden = true", "d.animate({opacity: 0}, 400).onfinish = () => d.hidden = true"), near=LOST),
    "/route-replaces": edited(routed("Open Sencha"), ("pushState", "replaceState"), rules=LOST),
    "/hover-lost": edited(menu("Teas"), (".menu:hover", ".nav:hover"), rules=LOST),
    "/hover-became-press": edited(menu("Pots"), (".menu:hover", ".nav:hover"), ON_PRESS, near=LOST),
    "/stop-lost": edited(tools(""), ROVING, rules=KEYBOARD),
    "/toolbar": edited(tools('role="toolbar"').replace("div", "p"), ROVING, near=KEYBOARD),
}


def details(r: Result) -> None:
    same(len(new_faults(r)), sum(bool(pair.rules) for pair in PAIRS.values()), "findings")
    same(on(r, "/stop-lost")["subject"], "Italic", "control")
    actions = {pressed["action"] for path in PAIRS for pressed in r.page(path)["pressed"]}
    same(actions, {"press", "close", "back", "hover", "tab"}, "actions")


AIMS = Suite("aims", "gate", ["--without", "site,weight,phone"], PAIRS, details)
