"""The passes look and phone without a reference. tests/pairs/ has the pairs for their rules."""

from harness import same
from look_pairs import CARDS, LOOK, drawn
from shop import card
from sites import page
from suite import on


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


def case_narrowed_desktop_is_not_a_phone(t):
    paths = ("/drawer-left-open", "/drawer-always-open")
    site = t.site({path: LOOK.pairs[path].preview for path in paths})
    r = t.check(site.url(paths[0]), "--urls", t.write("urls.txt", "\n".join(paths)), "--with", "phone", "--no-link-probe")
    same(on(r.faults({paths[1]: "look/control-covered"}), paths[1])["viewport"], "phone", "viewport")
