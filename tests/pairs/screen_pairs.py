"""Dark mode, and the widths between a phone's and a desktop's."""

import itertools

from sites import page, prose
from suite import Pair, Result, Suite, new_faults, on, same

SIDEWAYS, INVISIBLE, HIDDEN = "look/sideways-scroll", "look/text-invisible", "compare/hidden"
CHANGED = "compare/look-changed"

TEXT = f'<div id="app">{prose("Story", 2)}<p class="note">Closed on Monday.</p></div>'
DARK = "{background:#1b1b1f;color:#eee}"
PREFERS = "matchMedia('(prefers-color-scheme: dark)').matches"
LINKS = '<a href="/gap">Black</a> <a href="/moved">Green</a> <a href="/too-wide">White</a>'
MENU = f"""<button id="b" onclick="n.className = 'open'">Menu</button><nav id="n">{LINKS}</nav>"""
COLLAPSES = "@media (min-width:768px){#b{display:none}} @media (max-width:767.98px){nav:not(.open){display:none}}"
LOGOS = '<img class="day" src="/ok.png" alt="Leaf" width="64" height="64"><img class="night" src="/ok.png?night" alt="Moon" width="64" height="64" hidden>'
FOLDED = '<p id="more">Steep for three minutes.</p><p>Serve hot.</p><p>Keep dry.</p><p><button onclick="more.hidden = false">Brewing</button></p>'


def release(body: str, css: str, *edits: tuple[str, str], rules: str = "", **expected: str) -> Pair:
    """An edit of /**/ adds styles."""
    preview = production = page(body, head=f"<style>{css} /**/</style>")
    for old, new in edits:
        assert old in preview, old
        preview = preview.replace(old, new)
    return Pair(production, preview, rules, **expected)


def in_dark(css: str) -> str:
    return f"@media (prefers-color-scheme: dark){{{css}}}"


def at_random(hides_on: set[int]):
    """A page that hides its note on those loads."""
    loads = itertools.count(1)
    return lambda request: page(TEXT, head=f"<style>{in_dark('body' + DARK + '.note{display:none}' * (next(loads) in hides_on))}</style>")


INK = ("/**/", ".note{color:#222}")
SWITCH = """<button onclick="document.documentElement.classList.toggle('dark')">Theme</button>"""
PAIRS = {
    "/dark-css": release(TEXT, "body{color:#222}" + in_dark("body" + DARK), INK, rules=INVISIBLE),
    "/dark-script": release(f"{TEXT}<script>if ({PREFERS}) app.className = 'dark'</script>", "body{color:#222} .dark" + DARK, INK, rules=INVISIBLE),
    "/dark-canvas": release(TEXT, ":root{color-scheme:light dark}", ("/**/", ".note{color:#000}"), rules=INVISIBLE),
    "/dark-switch": release(TEXT.replace("<p class", SWITCH + "<p class"), "#app{color:#222;min-height:90vh} .dark #app" + DARK, INK, rules=INVISIBLE),
    "/dark-hidden": release(TEXT, in_dark("body" + DARK), ("/**/", in_dark(".note{display:none}")), rules=HIDDEN),
    "/dark-darker": release(TEXT, in_dark("body" + DARK), ("#1b1b1f", "#000"), rules=CHANGED, near=INVISIBLE),
    "/dark-old": release(TEXT, ".note{color:#222}" + in_dark("body" + DARK), ("Monday", "Sunday"), existing=INVISIBLE),
    "/dark-variant": Pair(at_random(set()), at_random({1, 2, 3, 4, 5}), near=HIDDEN),
    "/dark-added": release(LOGOS + TEXT, "", ("/**/", in_dark("body" + DARK + ".day{display:none}.night{display:inline}")), near=HIDDEN),
    "/dark-folded": release(FOLDED, in_dark("body" + DARK), ('"more"', '"more" hidden'), near=HIDDEN),
    "/dark-decoration": release(f"<p>{LINKS}</p>", in_dark("body" + DARK + "a{color:#9cf} p a::after{content:'>';color:#fc0}"), ("#fc0", "#f0c"), rules=CHANGED),

    "/gap": release(MENU, COLLAPSES + "@media (min-width:900px){h1{color:navy}}", ("767.98px", "991.98px"), rules=HIDDEN),
    "/gap-ems": release(MENU, "@media (width >= 48em){#b{display:none}} @media (width < 48rem){nav:not(.open){display:none}}", ("48em", "40em"), rules=HIDDEN),
    "/gap-script": release(MENU + "<script>b.hidden = matchMedia('(min-width:600px)').matches; n.hidden = matchMedia('(max-width:599px)').matches</script>", "",
                           ("599px", "899px"), rules=HIDDEN),
    "/gap-pressed": release(TEXT + FOLDED.replace('"more"', '"more" hidden'), "", ("/**/", "@media (500px < width < 700px){.note{display:none}}"), rules=HIDDEN),
    "/too-wide": release(TEXT, "", ("/**/", "@media (700px <= width <= 900px){.note{width:1000px}}"), rules=SIDEWAYS),
    "/moved": release(MENU, COLLAPSES, ("768px", "992px"), ("767.98px", "991.98px"), rules=CHANGED, near=HIDDEN),
    "/moved-aside": release(TEXT, "@media (max-width:767px){.note{display:none}}", ("767px", "991px"), near=HIDDEN,
                            excuse="as on production at another width"),
    # It is laid out once, for the narrowest range, and right for every visitor.
    "/sized-once": release(TEXT + "<script>/*size*/</script>", "@media (min-width:600px) and (max-width:899px){h1{color:navy}} @media (min-width:1100px){h1{color:teal}}",
                           ("/*size*/", "const first = innerWidth; onresize = () => app.hidden = first > 400 && first < 900 && innerWidth > first"), near=HIDDEN),
}


def details(r: Result) -> None:
    def where(path: str) -> tuple:
        return on(r, path)["viewport"], on(r, path)["dark_mode"], on(r, path)["message"].split(":")[0]

    for path in ("/dark-css", "/dark-script", "/dark-canvas", "/dark-switch", "/dark-hidden", "/dark-darker"):
        same(where(path), (None, True, "In dark mode"), path)
    for path, widths in {"/gap": "768 to 991", "/gap-ems": "640 to 767", "/gap-script": "600 to 899", "/too-wide": "700 to 900"}.items():
        same(where(path), ("tablet", False, f"At {widths} px"), path)
        same(len(new_faults(r, path)), 1, f"findings of {path}")
    same(on(r, "/dark-switch")["steps"], ['Press "Theme"'], "steps")


SCREENS = Suite("screens", "gate", ["--verbose", "--without", "site,weight"], PAIRS, details)
