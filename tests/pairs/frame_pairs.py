"""Frames of the site's own origin, in a gate. Like controls are only pressed on two pages, so each has a name of its own."""

from html import escape

from sites import Reply, page, prose
from suite import Pair, Result, Suite, on, same

DEAD, RESTYLED = "compare/control-dead", "compare/look-changed"
FILES = {}


def document(body: str) -> str:
    return f'<!doctype html><meta charset="utf-8">{body}'


def frame(source: str, more: str = "") -> str:
    return f'<iframe title="Booking" width="340" height="300" {source} {more}></iframe>'


def inline(body: str, more: str = "") -> str:
    return frame(f'srcdoc="{escape(body)}"', more)


def served(name: str, body: str, old: str, new: str, rules: str = "", **expected: str) -> Pair:
    """The same page on both sites, around a document that the release edits."""
    assert old in body
    FILES[f"/in/{name}"] = (document(body), document(body.replace(old, new)))
    both = page(frame(f'src="/in/{name}"'))
    return Pair(both, both, rules, **expected)


def edited(html: str, old: str, new: str, rules: str = "", **expected: str) -> Pair:
    assert old in html
    return Pair(html, html.replace(old, new), rules, **expected)


def button(name: str) -> str:
    return f'<button onclick="this.after(`Free`)">{name}</button>'


LISTENING = "<div id=d>Pick a day</div><script>d.addEventListener('click', () => d.after('Monday'))</script>"
LONG = prose("terms", 8)
PAIRS = {
    "/dead": served("dead", button("Dates"), "this.after", "void", DEAD),
    "/dead-listener": served("listener", LISTENING, "d.after('Monday')", "0", DEAD),
    "/dead-nested": edited(page(inline(inline(button("Rooms")))), "this.after", "void", DEAD),
    "/throws": served("throws", button("Guests"), "this.after", "boot", "press/failed"),
    "/invisible": served("invisible", "<style>p{color:#111}</style><p>Breakfast is included in the price</p>", "#111", "#fff", "look/text-invisible"),
    "/covered": served("covered", button("Pay") + "<i></i>", "<i>", '<i style="position:fixed;inset:0">', "look/control-covered"),
    "/hidden": served("hidden", f"<p>Your stay</p>{button('Extras')}", "<button", '<button style="display:none"', "compare/hidden"),
    "/restyled": served("restyled", f'<body style="font:16px serif">{LONG}{button("Agree")}', "16px serif", "18px sans-serif;background:#eef", RESTYLED, near="compare/hidden"),
    "/dark": served("dark", "<style>html,body{height:100%}body{background:#eee;color:#111}</style>" + LONG, "#eee;color:#111", "#111;color:#fff", RESTYLED, near="look/text-invisible"),
    "/late": served("late", f"<div id=d></div><script>setTimeout(() => d.innerHTML = '{button('Later')}{LONG}', 0)</script>", ", 0)", ", 700)", near="compare/control-missing"),
    "/unframed": Pair(page(inline(button("Times") + LONG)), page(button("Times") + LONG + inline("")), near="compare/control-missing"),
    "/out-of-sight": edited(page(inline("<script>0</script>", "hidden") + inline("<script>0</script>", "sandbox=allow-scripts")), "&gt;0&lt;", "&gt;boot()&lt;", near="console/exception"),
    "/other-origin": edited(page(frame('src="/in/terms"')), "<iframe", '<iframe sandbox="allow-scripts"', excuse="its frame has another origin"),
    "/emptied": edited(page(frame('src="/in/terms"')), 'src="/in/terms"', "", "compare/content-shorter compare/section-missing compare/control-missing"),
    "/gone": Pair(page(frame('src="/in/gone"')), page(frame('src="/in/gone"')), "resource/failed"),
}
FILES["/in/terms"] = (document(f'<h1>Terms</h1>{LONG}{button("Accept")}'),) * 2
FILES["/in/gone"] = (document("<p>Map</p>"), Reply("<h1>Not found</h1><img src=/nope.png>", 404))


def details(r: Result) -> None:
    same(on(r, "/dead")["selector"], "main#main > iframe >>> body > button", "selector")
    same(on(r, "/dead-nested")["selector"].count(" >>> "), 2, "frames in a selector")


FRAMES = Suite("frames", "gate", ["--verbose"], PAIRS, details, FILES)
