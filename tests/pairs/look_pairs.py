"""The passes look and phone. Each page is one release: what production has, and what the preview changes."""

import itertools

from suite import Pair, Result, Suite, local, new_faults, on, same
from shop import CSS, FOOTER, HEADER, TEAS, card
from sites import Reply, make_png, page, prose

SIDEWAYS, COVERED, INVISIBLE = "look/sideways-scroll", "look/control-covered", "look/text-invisible"
DISTORTED, VIEWPORT = "look/image-distorted", "look/viewport-missing"
HIDDEN, LANDMARK, CONTROL = "compare/hidden", "compare/landmark-missing", "compare/control-missing"
LAYOUT, STYLE, CHANGED = "compare/layout-broken", "compare/style-lost", "compare/look-changed"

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
SPIN = '<style>@keyframes s{to{transform:rotate(1turn);color:red}}</style><p style="width:60px;animation:s 1.3s infinite">Fresh</p>'
DRIFT = '<p id="d">Drifting</p><script>(function f(){d.style.marginLeft = performance.now() % 90 + "px"; requestAnimationFrame(f)})()</script>'
REVEAL = (
    '<div style="height:2000px"></div><section id="s" style="opacity:0;transition:opacity .4s"><p>Seen only when scrolled to.</p></section>'
    "<script>new IntersectionObserver(([e]) => s.style.opacity = +e.isIntersecting).observe(s)</script>"
)
UNSEEN = '<span style="position:absolute;width:1px;height:1px;overflow:hidden;color:#fff">For screen readers</span>'
TABLE = '<div style="overflow-x:auto"><table style="width:2000px"><tr><td>Leaf<td><a href="/teas">Price</a></table></div>'
BURGER = '<button class="burger" aria-label="Menu" aria-expanded="false">=</button><nav>'
DECORATIONS = """<style>.note{position:relative;border:3px solid #ccc;padding:16px}.rule{height:1px;background:#c00}
    .note::before{content:'';position:absolute;inset:-3px auto -3px -3px;width:6px;background:#c2410c}
    .steps li+li::before{content:'>';color:#06c}</style>"""
DECORATED = f'{DECORATIONS}<div class="note">Closed on Monday.</div><div class="rule"></div><ul class="steps"><li>Basket</li><li>Address</li></ul>'


def drawn(body: str, css: str = "") -> str:
    return page(body, head=f"<style>{CSS}</style>", after=f"{FOOTER}<style>{css}</style>").replace("<body>", "<body>" + HEADER)


def slides(first: int) -> str:
    return "".join(f'<p class="slide{" on" * (n == first)}">Slide about {name}</p>' for n, name in enumerate(TEAS))


def drawer(opens):
    style = "#drawer{display:none} @media (max-width:600px){#drawer.open{display:block;position:fixed;inset:0;background:#0008}}"
    script = f"if ({opens}) localStorage.drawer = 'open'; drawer.className = localStorage.drawer"
    return f'<div id="drawer"></div><style>{style}</style><script>{script}</script>'


def linked(name: str, more_css: str = "") -> str:
    return drawn(CARDS, more_css).replace("</head>", f'<link rel="stylesheet" href="/{name}.css"></head>')


def changing(*styles: str):
    loads = itertools.cycle(styles)
    return lambda request: drawn(CARDS, next(loads))


def release(rules: str = "", css: str = "", edit: tuple[str, str] = ("", ""), body: str = CARDS + STORY, **expected: str) -> Pair:
    """The preview has `css` added, and the replacement `edit` made in its page, styles included."""
    assert edit[0] in drawn(body), edit
    return Pair(drawn(body), drawn(body, css).replace(*edit), rules, **expected)


PAIRS = {
    # Each fault is one finding.
    "/wide": release(SIDEWAYS, ".story{width:2000px}"),
    "/wide-on-a-phone": release(SIDEWAYS, ".cards{grid-template-columns:repeat(3,260px)}"),
    "/resized-by-script": release(HIDDEN, "@media(max-width:600px){.buy{display:none}}", body=CARDS + FITTER),
    "/wider-than-before": release(SIDEWAYS, ".story{width:3000px!important}", body=STORY + "<style>.story{margin-right:-30px}</style>"),
    "/layer": release(COVERED, edit=("</footer>", '</footer><div id="toasts" style="position:fixed;inset:0"></div>')),
    "/deaf": release(COVERED, ".buy{pointer-events:none}"),
    "/dialog-held-open": release(COVERED, ".veil{display:flex}", body=CARDS + DIALOG),
    "/white": release(INVISIBLE, ".price{color:oklch(99% 0 0)}"),
    "/faded": release(INVISIBLE, ".price{opacity:.07}"),
    "/white-field": release(INVISIBLE, ".field{color:#fff}", body=FORM),
    "/stretched": release(DISTORTED, ".card img{width:200px;height:60px}"),
    "/no-viewport": release(VIEWPORT, edit=('<meta name="viewport" content="width=device-width">', "")),
    "/undisplayed": release(HIDDEN, ".buy{display:none}"),
    "/undisplayed-too": release(HIDDEN, ".buy{display:none}", body=card("Oolong")),
    "/section": release(HIDDEN, ".story{visibility:hidden}"),
    "/off-page": release(HIDDEN, ".buy{position:absolute;left:-9999px}"),
    "/under-header": release(HIDDEN, "header{position:fixed;top:0;width:100%;height:100px}"),
    "/locked": release(HIDDEN, "html,body{height:100%;overflow:hidden}", body=STORY + prose("Long", 20)),
    "/three-bars": release(HIDDEN, ".bars{display:none}", body=f'<div class="bars" style="cursor:pointer;width:24px">{ICON}</div>'),
    "/open-panel": release(HIDDEN, "#m{display:none}", body=MENU.replace(" hidden>", ">").replace("absolute", "static")),
    "/inert": release(COVERED, edit=('<main id="main"', '<main id="main" inert')),
    "/footer": release(LANDMARK, edit=(FOOTER, "")),
    "/form": release(LANDMARK, edit=(FORM, ""), body=FORM + STORY),
    "/link": release(CONTROL, edit=('<a href="/teas">Teas</a>', "")),
    "/overlap": release(LAYOUT, ".card h2{margin-bottom:-52px}"),
    "/cut": release(LAYOUT, ".story p{height:36px;overflow:hidden}"),
    "/tiny": release(LAYOUT, ".price{font-size:3px}"),
    "/squeezed": release(LAYOUT, ".story{width:70px}"),
    "/purged": release(STYLE, edit=(".buy{", ".unused{")),
    "/purged-grid": release(STYLE, edit=('class="cards"', 'class="card-list"')),
    "/purged-icon": release(STYLE, edit=(".icon{", ".unused{"), body=ICON + "<style>.icon{width:24px}</style>"),
    "/red": release(CHANGED, "header{background:#6b1d1d}"),
    "/green": release(CHANGED, "header{background:#1d6b2e}"),

    # Ordinary releases give nothing.
    "/same": release(near=f"{CHANGED} {INVISIBLE}", body=CARDS + SPIN + DRIFT + '<p style="color:#0001">Watermark</p>'),
    "/new-card": release(near=CHANGED, edit=('<div class="cards">', '<div class="cards">' + card("Oolong"))),
    "/reordered": release(near=CHANGED, edit=(card(TEAS[0]) + card(TEAS[1]), card(TEAS[1]) + card(TEAS[0]))),
    "/reworded": release(near=CONTROL, edit=("to basket", "to the bag")),
    "/wrapped": release(near=CHANGED, edit=(STORY, f"<div>{STORY}</div>")),
    "/hashed": release(near=STYLE, edit=("price", "price_x7Gk2")),
    "/folded": release(near=HIDDEN, edit=(STORY, f"<details><summary>Read more</summary>{STORY}</details>")),
    "/into-a-panel": release(near=HIDDEN, edit=("</div></div><p>Oolong</p>", "<p>Oolong</p></div></div>"),
                             body=MENU.replace("</div></div>", "</div></div><p>Oolong</p>")),
    "/phone-menu": release(near=HIDDEN, css=".burger{display:none}@media(max-width:600px){.burger{display:block}nav{display:none}}", edit=("<nav>", BURGER)),
    "/consent": release(near=COVERED, edit=("</footer>", "</footer>" + DIALOG.replace(" hidden>", ">"))),
    "/opened-by-script": release(near=COVERED, edit=(" hidden>", ">"), body=CARDS + DIALOG),
    "/next-slide": release(near=HIDDEN, edit=(slides(0), slides(1)), body=slides(0) + "<style>.slide:not(.on){display:none}</style>"),
    "/revealed": release(near=HIDDEN, edit=("<section", '<section class="late"'), body=REVEAL),
    "/new-extras": release(near=f"{SIDEWAYS} {INVISIBLE}", edit=("</main>", f'{UNSEEN}{TABLE}<p style="color:#fff;background:url(/ok.png)">On a picture</p></main>')),
    "/cropped": release(near=DISTORTED, edit=("</main>", '<img src="/ok.png" alt="Leaves" style="width:200px;height:60px;object-fit:cover"></main>')),
    "/masked": release(near=HIDDEN, css="#advert{display:none}", body='<aside id="advert">Tea of the week</aside>'),
    "/old-fault": release(existing=INVISIBLE, edit=("Assam", "Ceylon"), body=CARDS + "<style>.price{color:#fff}</style>"),
    "/ellipsis": release(near=LAYOUT, edit=("</main>", '<p style="width:60px;overflow:hidden;white-space:nowrap;text-overflow:ellipsis">Picked in the spring</p></main>')),
    "/footer-as-a-role": release(near=LANDMARK, edit=("<footer>", '<footer role="contentinfo" class="end">')),
    "/form-moved": release(near=LANDMARK, edit=(FORM + STORY, STORY + FORM), body=FORM + STORY),
    "/scale-only": release(near=VIEWPORT, edit=('content="width=device-width"', 'content="initial-scale=1"')),

    # What ::before and ::after paint, and empty boxes.
    "/decoration-recoloured": release(CHANGED, ".note::before{background:#00f}", body=DECORATED),
    "/decoration-clipped": release(CHANGED, ".note{overflow:hidden}", body=DECORATED),
    "/decoration-gone": release(CHANGED, ".note::before{content:none}", body=DECORATED),
    "/decoration-rule-gone": release(CHANGED, ".rule{display:none}", body=DECORATED),
    "/decoration-rule-recoloured": release(CHANGED, ".rule{background:#0c0}", body=DECORATED),
    "/decoration-after": release(near=CHANGED, edit=(".note::before", ".note::after"), body=DECORATED),
    "/decoration-new-first": release(near=CHANGED, edit=("<li>Basket", "<li>Sign in</li><li>Basket"), body=DECORATED),

    # What one load alone shows is left out.
    "/hidden-once": Pair(drawn(CARDS), changing(".price{display:none}", ""), near=HIDDEN),
    "/always-another-colour": Pair(changing(".price{color:red}", ".price{color:blue}"), drawn(CARDS, ".price{color:green}"), near=CHANGED),

    # A narrowed desktop is not a phone.
    "/drawer-left-open": release(near=COVERED, edit=("</form>", "</form>" + drawer("innerWidth > 600")), body=FORM),
    "/drawer-always-open": release(COVERED, edit=("</form>", "</form>" + drawer("true")), body=FORM),

    # Pictures and stylesheets.
    "/picture": release(CHANGED, body='<img src="/leaves.png" alt="Leaves">'),
    "/sheet-lost": Pair(linked("lost"), linked("lost", ".price{color:#fff}"), "resource/broken", near=INVISIBLE),
    "/sheet-long-lost": Pair(linked("old"), linked("old", ".buy{display:none}"), HIDDEN, existing="resource/broken"),
}
FILES = {
    "/leaves.png": (Reply(make_png(), type="image/png"), Reply(make_png(b"\xe0\x20\x20"), type="image/png")),
    "/lost.css": (Reply("h1{color:#333}", type="text/css"), None),
}


def details(r: Result) -> None:
    found = [(local(f["page"]), f["rule"]) for f in new_faults(r)]
    same([each for each in found if found.count(each) > 1], [], "causes with two findings")
    same({f["rule"] for f in new_faults(r) if f["severity"] != "error"}, {CHANGED, CONTROL}, "rules that do not block")
    same({f["severity"] for f in new_faults(r) if f["rule"] == CHANGED}, {"warning"}, "severities of a change")
    same([on(r, path)["viewport"] for path in ("/wide", "/wide-on-a-phone")], [None, "phone"], "viewports")
    same(on(r, "/undisplayed")["id"], on(r, "/undisplayed-too")["id"], "the id of one cause on two pages")
    assert on(r, "/red")["id"] != on(r, "/green")["id"], "another change has another id"
    same(on(r, "/red")["subject"], "background #14324f → #6b1d1d", "subject")
    same([on(r, "/layer")[key] for key in ("subject", "selector")], ["#toasts", "div#toasts"], "the cover")
    assert on(r, "/undisplayed")["reference_selector"].endswith("> button"), on(r, "/undisplayed")
    same(on(r, "/decoration-recoloured")["subject"], "decoration #c2410c → #0000ff", "subject")


LOOK = Suite("look", "gate", ["--without", "press,site,weight", "--mask", "#advert"], PAIRS, details, FILES)
