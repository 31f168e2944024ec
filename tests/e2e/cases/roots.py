"""One entry for one fault, and what a release changes."""

import itertools
import json

from harness import local, same
from shop import edited, framed, shop
from sites import Reply, js, links, page, prose

NAMES = ("Sizes", "Origins", "Reviews")
BUTTONS = "".join(f'<p><button class="{name}">{name}</button></p>' for name in NAMES)
ONLY_PRESS = ("--without", "phone")


def gate(t, preview, production, *args):
    return t.gate(t.site(preview).url(), t.site(production).url(), *args)


def faults(result):
    """The rules of each new root, with its own first."""
    new = [f for f in result.report["findings"] if f["state"] == "new" and f["severity"] != "info"]
    members = {root: sorted({(f["id"] != root, f["rule"]) for f in new if f["root"] == root}) for root in {f["root"] for f in new}}
    return sorted(" ".join(dict.fromkeys(rule for _, rule in rules)) for rules in members.values())


def handlers(*names):
    return "".join(f"document.querySelector('.{name}').onclick = event => event.target.after('All about {name}');" for name in names)


def case_a_script_explains_only_the_controls_that_it_did_not_reach(t):
    def site(script):
        return {"/": page(f"{BUTTONS}<script>{script}</script>")}

    preview = site(f"document.querySelector('.Sizes').onclick = () => {{}}; $.trim(''); {handlers(*NAMES)}")
    r = gate(t, preview, site(handlers(*NAMES)), *ONLY_PRESS).exits(1)
    same(faults(r), ["compare/control-dead", "console/exception compare/control-dead"], "faults")
    assert "2 new errors" in r.stdout and r.stdout.count("↳") == 2, r.stdout


def case_controls_that_one_listener_served(t):
    def site(*served):
        return {"/": page(f"{BUTTONS}<script>onclick = ({{target}}) => {json.dumps(served)}.includes(target.className) && target.after('More')</script>")}

    same(len(faults(gate(t, site(), site(*NAMES), *ONLY_PRESS))), 1, "faults for three dead buttons")
    same(len(faults(gate(t, site("Sizes"), site(*NAMES), *ONLY_PRESS))), 2, "faults for two")


def case_a_missing_script_explains_what_calls_it(t):
    production = {"/": page('<script src="/lib.js"></script><script>greet()</script><script>window.other?.x.y</script>'), "/lib.js": js("greet = () => {}")}
    preview = {"/": production["/"].replace("window.other?", "window.other")}
    same(faults(gate(t, preview, production, "--without", "press,phone")), ["console/exception", "resource/broken console/exception"], "faults")


def case_a_folder_that_is_not_deployed(t):
    def site(*served):
        images = "".join(f'<img src="/photos/{name}.svg" alt="{name}" width="40" height="40">' for name in "abcd")
        svg = Reply('<svg xmlns="http://www.w3.org/2000/svg"/>', type="image/svg+xml")
        return {"/": page(images)} | {f"/photos/{name}.svg": svg for name in served}

    same([len(faults(gate(t, site(*left), site(*"abcd"), "--without", "press,phone"))) for left in ("", "a")], [1, 3], "faults")


def case_a_section_is_accepted_with_all_that_it_held_also_after_a_merge(t):
    def section(name):
        return f'<section><h2>{name}</h2>{prose(name, 4)}<button>{name} now</button><form action="/about"><input aria-label="{name}"></form></section>'

    preview = t.site(shop() | {"/help": framed(prose("Help"))})
    production = t.site(shop(about=section("Ask us")) | {"/help": framed(section("Call us") + prose("Help"))})
    options = ("--without", "press,phone", "--urls", t.write("urls.txt", "/about\n/help\n"))
    whole = t.gate(preview.url(), production.url(), *options).exits(1)
    same([fault.split()[0] for fault in faults(whole)], ["compare/section-missing"] * 2, "faults")
    assert all("compare/control-missing" in fault for fault in faults(whole)), faults(whole)
    shards = [t.gate(preview.url(), production.url(), *options, "--shard", f"{n}/2").out / "site-check-report.json" for n in (1, 2)]
    for stored in (shards, [whole.out / "site-check-report.json"]):
        out = t.new_out()
        again = t.run("merge", *stored, "--out", out, out=out).exits(1)
        same((faults(again), again.report["changes"]), (faults(whole), whole.report["changes"]), "faults and changes")
    t.run("accept", whole.out, whole.findings("compare/section-missing")[0]["id"]).exits(0)
    left = t.gate(preview.url(), production.url(), *options).exits(1).report["findings"]
    same({local(f["page"]) for f in left if f["state"] == "new" and f["severity"] != "info"}, {"/help"}, "pages with new findings")


def case_one_declaration_is_one_fault(t):
    r = gate(t, shop("\n.price{font:italic 400 16px/1.5 serif}\nheader{background:#6b1d1d}"), shop(), "--without", "press,phone").exits(0)
    changed = r.findings("compare/look-changed")
    assert len({f["id"] for f in changed}) > 2, changed
    same(len(faults(r)), 2, "faults")


def case_nothing_is_fixed_on_a_page_that_did_not_draw(t):
    def site(start):
        content = json.dumps(prose("Basket", 6) + '<img src="/nope.png" alt="Tin">')
        return {"/": page(f"{prose('Shop')}<div id=app></div><script>{start}app.innerHTML = {content}; oldFault()</script>")}

    r = gate(t, site("newFault(); "), site(""), "--without", "press,phone").exits(1)
    same([f["rule"] for f in r.report["findings"] if f["state"] == "fixed"], [], "fixed")


def case_changes_of_a_release_that_passes(t):
    visitors = itertools.count(100)

    def site(routes):
        return routes | {"/": lambda _: Reply(routes["/"].replace("<main>", f"<main><p>Visitor {next(visitors)}</p>"))}

    preview = shop(about=links("/gifts") + "<p><button>Save to wishlist</button></p>") | {"/gifts": framed(prose("Gifts"))}
    preview = edited(edited(preview, "6.50 a tin", "65.00 a tin"), "Harbour Road", "Mill Lane")
    r = gate(t, site(preview), site(shop()), "--without", "press,phone", "--format", "json,html,md,comment").exits(0)
    same([(c["kind"], c["before"], c["after"], len(c["pages"])) for c in r.report["changes"]], [
        ("text", "6.50 a tin", "65.00 a tin", 1),
        ("page-added", None, "/gifts", 1),
        ("control-added", None, "Read part 1", 1),
        ("control-added", None, "Save to wishlist", 1),
        ("text", "Leaf and Kettle, Harbour Road", "Leaf and Kettle, Mill Lane", 3),
    ], "changes")
    for text in (r.stdout, r.file("html"), r.file("md"), (r.out / "site-check-comment.md").read_text()):
        assert "What this release changes" in text and "65.00" in text
