"""The passes look and phone. Each page of a case is one release: what production has, and what the preview changes."""

import itertools
from typing import NamedTuple

from harness import local, same
from shop import CSS, FOOTER, HEADER, TEAS, card
from sites import Reply, make_png, page, prose

CARDS = f'<div class="cards">{"".join(map(card, TEAS))}</div>'
STORY = f'<section class="story"><h2>Our story</h2>{prose("Story", 2)}</section>'
FORM = '<form class="ask"><label>Name <input class="field" name="n"></label> <button class="buy">Send</button></form>'
ICON = '<svg class="icon" viewBox="0 0 8 8"><path d="M0 1h8M0 4h8M0 7h8" stroke="#000"/></svg>'
DIALOG = (
    '<div class="veil" hidden><div role="dialog" aria-label="Offer" style="background:#fff;width:200px"><p>Ten off.</p>'
    '<button onclick="this.closest(\'.veil\').hidden = true">Close</button></div></div>'
    "<style>.veil{position:fixed;inset:0;background:#0008}</style>"
)
MENU = (
    '<div class="bar"><button aria-expanded="false" aria-controls="m" onclick="m.hidden = !m.hidden">Sorts</button>'
    '<div id="m" class="menu" hidden><p>Black teas</p><p>Green teas</p><p class="rare">White teas</p></div></div>'
    "<style>.bar{position:relative}.menu{position:absolute;top:100%;background:#fff}</style>"
)
FITTER = "<script>onresize = () => requestAnimationFrame(() => main.style.minHeight = innerWidth + 'px')</script>"


class Release(NamedTuple):
    rules: str = ""  # Those that it fires.
    css: str = ""  # Added to the preview.
    edit: tuple[str, str] = ("", "")  # A replacement in the preview's page, its styles included.
    body: str = CARDS + STORY


def drawn(body: str, css: str = "") -> str:
    return page(body, head=f"<style>{CSS}</style>", after=f"{FOOTER}<style>{css}</style>").replace("<body>", "<body>" + HEADER)


def slides(first: int) -> str:
    return "".join(f'<p class="slide{" on" * (n == first)}">Slide about {name}</p>' for n, name in enumerate(TEAS))


def gate(t, releases: dict[str, Release], *args, without="press,site,weight"):
    production = {path: drawn(release.body) for path, release in releases.items()}
    preview = {path: drawn(release.body, release.css).replace(*release.edit) for path, release in releases.items()}
    for path, release in releases.items():
        assert release.edit[0] in production[path], path
    urls = t.write("urls.txt", "\n".join(releases))
    first = next(iter(releases))
    r = t.gate(t.site(preview).url(first), t.site(production).url(), "--urls", urls, "--without", without, "--no-link-probe", *args)
    found = sorted((local(f["page"]), f["rule"]) for f in r.report["findings"] if f["state"] == "new" and f["severity"] != "info")
    r.faults({path: release.rules for path, release in releases.items()})
    same([each for each in found if found.count(each) > 1], [], "causes with two findings")
    return r


def on(result, path: str) -> dict:
    return next(f for f in result.report["findings"] if local(f["page"]) == path and f["state"] == "new" and f["severity"] != "info")


def case_each_fault_is_one_finding(t):
    hidden, invisible, layout = "compare/hidden", "look/text-invisible", "compare/layout-broken"
    r = gate(t, {
        "/wide": Release("look/sideways-scroll", ".story{width:2000px}"),
        "/wide-on-a-phone": Release("look/sideways-scroll", ".cards{grid-template-columns:repeat(3,260px)}"),
        "/resized-by-script": Release(hidden, "@media(max-width:600px){.buy{display:none}}", body=CARDS + FITTER),
        "/wider-than-before": Release("look/sideways-scroll", ".story{width:3000px!important}", body=STORY + "<style>.story{margin-right:-30px}</style>"),
        "/layer": Release("look/control-covered", edit=("</footer>", '</footer><div id="toasts" style="position:fixed;inset:0"></div>')),
        "/deaf": Release("look/control-covered", ".buy{pointer-events:none}"),
        "/dialog-held-open": Release("look/control-covered", ".veil{display:flex}", body=CARDS + DIALOG),
        "/white": Release(invisible, ".price{color:oklch(99% 0 0)}"),
        "/faded": Release(invisible, ".price{opacity:.07}"),
        "/white-field": Release(invisible, ".field{color:#fff}", body=FORM),
        "/stretched": Release("look/image-distorted", ".card img{width:200px;height:60px}"),
        "/no-viewport": Release("look/viewport-missing", edit=('<meta name="viewport" content="width=device-width">', "")),
        "/undisplayed": Release(hidden, ".buy{display:none}"),
        "/undisplayed-too": Release(hidden, ".buy{display:none}", body=card("Oolong")),
        "/section": Release(hidden, ".story{visibility:hidden}"),
        "/off-page": Release(hidden, ".buy{position:absolute;left:-9999px}"),
        "/under-header": Release(hidden, "header{position:fixed;top:0;width:100%;height:100px}"),
        "/locked": Release(hidden, "html,body{height:100%;overflow:hidden}", body=STORY + prose("Long", 20)),
        "/three-bars": Release(hidden, ".bars{display:none}", body=f'<div class="bars" style="cursor:pointer;width:24px">{ICON}</div>'),
        "/open-panel": Release(hidden, "#m{display:none}", body=MENU.replace(" hidden>", ">").replace("absolute", "static")),
        "/inert": Release("look/control-covered", edit=('<main id="main"', '<main id="main" inert')),
        "/footer": Release("compare/landmark-missing", edit=(FOOTER, "")),
        "/form": Release("compare/landmark-missing", edit=(FORM, ""), body=FORM + STORY),
        "/link": Release("compare/control-missing", edit=('<a href="/teas">Teas</a>', "")),
        "/overlap": Release(layout, ".card h2{margin-bottom:-52px}"),
        "/cut": Release(layout, ".story p{height:36px;overflow:hidden}"),
        "/tiny": Release(layout, ".price{font-size:3px}"),
        "/squeezed": Release(layout, ".story{width:70px}"),
        "/purged": Release("compare/style-lost", edit=(".buy{", ".unused{")),
        "/purged-grid": Release("compare/style-lost", edit=('class="cards"', 'class="card-list"')),
        "/purged-icon": Release("compare/style-lost", edit=(".icon{", ".unused{"), body=ICON + "<style>.icon{width:24px}</style>"),
        "/red": Release("compare/look-changed", "header{background:#6b1d1d}"),
        "/green": Release("compare/look-changed", "header{background:#1d6b2e}"),
    }).exits(1)
    same([on(r, path)["viewport"] for path in ("/wide", "/wide-on-a-phone")], [None, "phone"], "viewports")
    same(on(r, "/undisplayed")["id"], on(r, "/undisplayed-too")["id"], "the id of one cause on two pages")
    assert on(r, "/red")["id"] != on(r, "/green")["id"], "another change has another id"
    same(on(r, "/red")["subject"], "background #14324f → #6b1d1d", "subject")
    same([on(r, "/layer")[key] for key in ("subject", "selector")], ["#toasts", "div#toasts"], "the cover")
    assert on(r, "/undisplayed")["reference_selector"].endswith("> button"), on(r, "/undisplayed")


def case_ordinary_releases_give_nothing(t):
    spin = '<style>@keyframes s{to{transform:rotate(1turn);color:red}}</style><p style="width:60px;animation:s 1.3s infinite">Fresh</p>'
    drift = '<p id="d">Drifting</p><script>(function f(){d.style.marginLeft = performance.now() % 90 + "px"; requestAnimationFrame(f)})()</script>'
    reveal = (
        '<div style="height:2000px"></div><section id="s" style="opacity:0;transition:opacity .4s"><p>Seen only when scrolled to.</p></section>'
        "<script>new IntersectionObserver(([e]) => s.style.opacity = +e.isIntersecting).observe(s)</script>"
    )
    unseen = '<span style="position:absolute;width:1px;height:1px;overflow:hidden;color:#fff">For screen readers</span>'
    table = '<div style="overflow-x:auto"><table style="width:2000px"><tr><td>Leaf<td><a href="/teas">Price</a></table></div>'
    burger = '<button class="burger" aria-label="Menu" aria-expanded="false">=</button><nav>'
    gate(t, {
        "/same": Release(body=CARDS + spin + drift + '<p style="color:#0001">Watermark</p>'),
        "/new-card": Release(edit=('<div class="cards">', '<div class="cards">' + card("Oolong"))),
        "/reordered": Release(edit=(card(TEAS[0]) + card(TEAS[1]), card(TEAS[1]) + card(TEAS[0]))),
        "/reworded": Release(edit=("to basket", "to the bag")),
        "/wrapped": Release(edit=(STORY, f"<div>{STORY}</div>")),
        "/hashed": Release(edit=("price", "price_x7Gk2")),
        "/folded": Release(edit=(STORY, f"<details><summary>Read more</summary>{STORY}</details>")),
        "/into-a-panel": Release(edit=("</div></div><p>Oolong</p>", "<p>Oolong</p></div></div>"),
                                 body=MENU.replace("</div></div>", "</div></div><p>Oolong</p>")),
        "/phone-menu": Release(css=".burger{display:none}@media(max-width:600px){.burger{display:block}nav{display:none}}", edit=("<nav>", burger)),
        "/consent": Release(edit=("</footer>", "</footer>" + DIALOG.replace(" hidden>", ">"))),
        "/opened-by-script": Release(edit=(" hidden>", ">"), body=CARDS + DIALOG),
        "/next-slide": Release(edit=(slides(0), slides(1)), body=slides(0) + "<style>.slide:not(.on){display:none}</style>"),
        "/revealed": Release(edit=("<section", '<section class="late"'), body=reveal),
        "/new-extras": Release(edit=("</main>", f'{unseen}{table}<p style="color:#fff;background:url(/ok.png)">On a picture</p></main>')),
        "/cropped": Release(edit=("</main>", '<img src="/ok.png" alt="Leaves" style="width:200px;height:60px;object-fit:cover"></main>')),
        "/masked": Release(css="#advert{display:none}", body='<aside id="advert">Tea of the week</aside>'),
        "/old-fault": Release(edit=("Assam", "Ceylon"), body=CARDS + "<style>.price{color:#fff}</style>"),
    }, "--mask", "#advert").exits(0).faults({"/old-fault": "look/text-invisible"}, "existing")


def case_what_one_load_alone_shows_is_left_out(t):
    def changing(*styles):
        loads = itertools.cycle(styles)
        return lambda request: drawn(CARDS, next(loads))

    production = {"/": drawn(CARDS), "/a": drawn(CARDS), "/b": changing(".price{color:red}", ".price{color:blue}")}
    preview = {"/": drawn(CARDS), "/a": changing(".buy{display:none}", ""), "/b": drawn(CARDS, ".price{color:green}")}
    urls = t.write("urls.txt", "/\n/a\n/b")
    t.gate(t.site(preview).url(), t.site(production).url(), "--urls", urls, "--without", "press,site", "--no-link-probe").faults({})


def case_pictures_and_stylesheets(t):
    def linked(name, css=""):
        return drawn(CARDS, css).replace("</head>", f'<link rel="stylesheet" href="/{name}.css"></head>')

    sheet = Reply("h1{color:#333}", type="text/css")
    picture = drawn('<img src="/leaves.png" alt="Leaves">')
    production = {"/": picture, "/leaves.png": Reply(make_png(), type="image/png"), "/lost": linked("lost"), "/lost.css": sheet, "/old": linked("old")}
    preview = {"/": picture, "/leaves.png": Reply(make_png(b"\xe0\x20\x20"), type="image/png"),
               "/lost": linked("lost", ".price{color:#fff}"), "/old": linked("old", ".buy{display:none}")}
    urls = t.write("urls.txt", "/\n/lost\n/old")
    r = t.gate(t.site(preview).url(), t.site(production).url(), "--urls", urls, "--without", "press,site", "--no-link-probe")
    r.faults({"/": "compare/look-changed", "/lost": "resource/broken", "/old": "compare/hidden"})


def case_what_a_press_reveals(t):
    r = gate(t, {
        "/fine": Release(body=MENU + STORY),
        "/white": Release("look/text-invisible", ".rare{color:#fff}", body=MENU.replace("Sorts", "Kinds") + STORY),
        "/hidden": Release("compare/hidden", ".rare{opacity:0}", body=MENU.replace("Sorts", "Types") + STORY),
    }, without="site,weight,phone")
    same([on(r, path)["steps"] for path in ("/white", "/hidden")], [['Press "Kinds"'], ['Press "Types"']], "steps")


def case_without_a_reference(t):
    site = t.site({"/": drawn(CARDS, "header{position:sticky;top:0;height:200px}.price{color:#fff}")})
    first = t.check(site.url(), "--with", "phone", "--no-link-probe", "--max-pages", 1).exits(0).faults({"/": "look/text-invisible"})
    site.routes["/"] = drawn(card("Oolong") + CARDS, ".price{color:#fff}.card img{width:200px}")
    r = t.check(site.url(), "--with", "phone", "--no-link-probe", "--max-pages", 1, "--baseline", first.out / "site-check-report.json")
    r.faults({"/": "look/image-distorted"}).faults({"/": "look/text-invisible"}, "existing")
    assert "--mask" in t.check(site.url(), "--with", "look", "--mask", "p[").exits(2).stderr


def case_page_too_large_is_named(t):
    r = t.check(t.site({"/": page("<i></i>" * 200_000)}).url(), "--with", "look").exits(3)
    same(r.page("/")["unfinished"], ["look"], "unfinished passes")
    assert any("look pass did not finish on /" in gap for gap in r.report["gaps"]), r.report["gaps"]


def case_decoration(t):
    style = """<style>.note{position:relative;border:3px solid #ccc;padding:16px}.rule{height:1px;background:#c00}
        .note::before{content:'';position:absolute;inset:-3px auto -3px -3px;width:6px;background:#c2410c}
        .steps li+li::before{content:'>';color:#06c}</style>"""
    body = f'{style}<div class="note">Closed on Monday.</div><div class="rule"></div><ul class="steps"><li>Basket</li><li>Address</li></ul>'
    changed = "compare/look-changed"
    r = gate(t, {
        "/recoloured": Release(changed, ".note::before{background:#00f}", body=body),
        "/clipped": Release(changed, ".note{overflow:hidden}", body=body),
        "/gone": Release(changed, ".note::before{content:none}", body=body),
        "/rule-gone": Release(changed, ".rule{display:none}", body=body),
        "/rule-recoloured": Release(changed, ".rule{background:#0c0}", body=body),
        "/after": Release("", edit=(".note::before", ".note::after"), body=body),
        "/new-first": Release("", edit=("<li>Basket", "<li>Sign in</li><li>Basket"), body=body),
    }, without="press,site,weight,phone").exits(0)
    same(on(r, "/recoloured")["subject"], "decoration #c2410c → #0000ff", "subject")


def case_narrowed_desktop_is_not_a_phone(t):
    def drawer(opens):
        style = "#drawer{display:none} @media (max-width:600px){#drawer.open{display:block;position:fixed;inset:0;background:#0008}}"
        script = f"if ({opens}) localStorage.drawer = 'open'; drawer.className = localStorage.drawer"
        return f'<div id="drawer"></div><style>{style}</style><script>{script}</script>'

    releases = {
        "/resized": Release("", edit=("</form>", "</form>" + drawer("innerWidth > 600")), body=FORM),
        "/always": Release("look/control-covered", edit=("</form>", "</form>" + drawer("true")), body=FORM),
    }
    gate(t, releases)
    site = t.site({path: drawn(FORM).replace(*release.edit) for path, release in releases.items()})
    r = t.check(site.url("/resized"), "--urls", t.write("urls.txt", "\n".join(releases)), "--with", "phone", "--no-link-probe")
    same(on(r.faults({"/always": "look/control-covered"}), "/always")["viewport"], "phone", "viewport")
