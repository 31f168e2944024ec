"""The pass press. Like controls are only pressed on two pages, so each page has names of its own."""

from look_pairs import HIDDEN, INVISIBLE, MENU, STORY, release
from sites import page, prose, scripted
from suite import Pair, Result, Suite, new_faults, on, same

FAILED, DEAD = "press/failed", "compare/control-dead"
NOT_GREYED = "<style>button{color:#000;background:#eee;border:1px solid #000}</style>"
WORKS = "this.after('Done')"


def button(name: str, handler: str, more: str = "") -> str:
    return f'<p><button onclick="{handler}" {more}>{name}</button></p>'


def pressed(name: str, handler: str, rules: str = "", before: str = WORKS, **expected: str) -> Pair:
    return Pair(scripted("", button(name, before)), scripted("", button(name, handler)), rules, **expected)


def phone_menu(opener: str) -> str:
    style = "<style>#burger { display: none } @media (max-width: 600px) { #burger { display: block } nav:not(.open) { display: none } }</style>"
    return page(f'<button id="burger" onclick="this.nextSibling.classList.toggle(\'{opener}\')">Menu</button><nav><a href="/">Home</a></nav>', head=style)


def switch(name: str, combinator: str) -> str:
    style = f"""<style>input, label {{ position: absolute; right: 0; top: 0; width: 40px; height: 40px; margin: 0 }} input {{ opacity: 0 }}
        #drawer {{ display: none }} #toggle:checked {combinator} #drawer {{ display: block }}</style>"""
    return page(f'<input id="toggle" type="checkbox"><label for="toggle">{name}</label><p id="drawer">Opening hours</p>', head=style)


def undo_menu(handler: str) -> str:
    menu = "add('<button ' + (window.used ? 'disabled' : '') + ' onclick=this.after(1)>Undo</button>')"
    return scripted("", button("Sort", handler) + button("History", menu))


def row_with_tools(handler: str) -> str:
    style = "<style>.tools{display:none} p:hover .tools{display:inline}</style>"
    return page(f'<p><button onclick="{handler}">Row</button> <button class="tools"></button></p>', style)


def lacking_files(version: str, style: str, handler: str) -> str:
    head = f'<link rel="stylesheet" href="/print.css?ver={version}"><script src="/old.{version * 4}.js"></script><style>{style}</style>'
    return page('<p><button class="buy">Add to basket</button></p>' + button("Sizes", handler), head)


def paged(names: str, state: str = "", total: str = "", has_pager: bool = True) -> str:
    rows = "".join(f"<tr><td>{name}</td><td>{prose(name)}</td></tr>" for name in names)
    pager = f"""<p>{total}</p><button {state} onclick="this.after('Turned')">Next</button>"""
    return page(f"<table><tr><th>Name</th><th>Note</th></tr>{rows}</table>{pager * has_pager}", NOT_GREYED)


FILTER = "add('<input name=filter>')"
PAIRS = {
    "/throws": pressed("More rows", "rows.push(1)", FAILED),
    "/blanks": pressed("Filters", "document.body.replaceChildren()", FAILED),
    "/lost-module": pressed("Show map", "import('/map.js')", FAILED),
    "/undefined": pressed("Open order", "fetch('/orders/' + this.order)", FAILED),
    "/always-threw": pressed("Export", "sheet.save()", before="sheet.save()", near=FAILED, existing=FAILED),
    "/throws-when-held": pressed("Star", "fetch('/star', {method: 'POST'})", before="fetch('/star', {method: 'POST'})", near=FAILED),

    "/shows-nothing": pressed("Add to bag", "this.classList.toggle('on')", DEAD),
    "/asks-nothing": pressed("Notify me", "", DEAD, before="fetch('/api', {method: 'POST'})"),
    "/disabled": Pair(page(button("Compare", ""), NOT_GREYED), page(button("Compare", "", "disabled"), NOT_GREYED), DEAD),
    "/always-idle": pressed("Idle", "", before="", near=DEAD),
    "/phone-menu": Pair(phone_menu("open"), phone_menu("show"), DEAD),
    "/switch": Pair(switch("Hours", "~"), switch("Hours", "+"), DEAD),
    "/switch-works": Pair(switch("Times", "~"), switch("Times", "~"), near=DEAD),
    "/disabled-by-an-earlier-press": Pair(undo_menu("this.after('Sorted')"), undo_menu("used = true; this.after('Sorted')"), near=DEAD),
    "/old-broken-files": Pair(lacking_files("1a", "", "this.after('Small and large')"), lacking_files("2b", ".buy{display:none}", ""),
                              f"{DEAD} {HIDDEN}", existing="resource/broken"),

    # "Next" without more records is not dead.
    "/fewer": Pair(paged("abcdefgh"), paged("xy", "disabled"), near=DEAD),
    "/one-page": Pair(paged("abc", "", "1–3 of 25"), paged("abc", "disabled", "1–3 of 3"), near=DEAD),
    "/rows-cut": Pair(paged("abcdefgh", has_pager=False), paged("ab", has_pager=False), "compare/content-shorter"),
    "/next-broken": Pair(paged("abc", "", "1–3 of 25"), paged("abc", "disabled", "1–3 of 25"), DEAD),

    # What a press reveals.
    "/menu": release(body=MENU + STORY),
    "/white-in-a-menu": release(INVISIBLE, ".rare{color:#fff}", body=MENU.replace("Sorts", "Kinds") + STORY),
    "/hidden-in-a-menu": release(HIDDEN, ".rare{opacity:0}", body=MENU.replace("Sorts", "Types") + STORY),
    "/old-fault-that-one-press-shows": Pair(row_with_tools("0"), row_with_tools("this.after('Chosen')"), existing="a11y/name-missing"),
    "/old-fault-with-an-address": pressed("Licences", FILTER, before="history.replaceState(0, '', '/tree');" + FILTER, existing="a11y/label-missing"),
}


def details(r: Result) -> None:
    same({f["severity"] for f in new_faults(r) if f["rule"] in (FAILED, DEAD, HIDDEN)}, {"error"}, "severities")
    same([on(r, path)["steps"] for path in ("/white-in-a-menu", "/hidden-in-a-menu")], [['Press "Kinds"'], ['Press "Types"']], "steps")
    same([on(r, path)["subject"] for path in ("/throws", "/switch")], ["More rows", "Hours"], "controls")
    same(on(r, "/phone-menu")["viewport"], "phone", "viewport")
    outcomes = [[p["outcome"] for p in r.page(path)["pressed"] if p["action"] == "press"] for path in ("/switch-works", "/throws-when-held")]
    same(outcomes, [["showed"], ["held"]], "outcomes")


PRESS = Suite("press", "gate", ["--without", "site,weight"], PAIRS, details)
