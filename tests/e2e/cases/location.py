"""The line of the source that a finding points to."""

import base64
import json
import signal

from harness import local, same, until
from shop import css
from sites import Reply, data, hub, js, page, prose, redirect

DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
LIBRARY = "function l(n){return n.items.length}"
BUNDLE = LIBRARY + "l({});"


def vlq(number):
    bits = abs(number) << 1 | (number < 0)
    return DIGITS[bits] if bits < 32 else DIGITS[bits & 31 | 32] + vlq((bits >> 6) * (-1 if bits >> 5 & 1 else 1))


def source_map(*pieces, **more):
    """Of one built line. A piece is its column there, and its source, line and column, each from 0."""
    sources = [piece[1] for piece in pieces]
    rows = [(0, 0, 0, 0)] + [(at, index, line, column) for index, (at, _, line, column) in enumerate(pieces)]
    mappings = ",".join("".join(vlq(b - a) for a, b in zip(*pair)) for pair in zip(rows, rows[1:]))
    return {"version": 3, "sources": sources, "mappings": mappings, **more}


def inline(value):
    return "data:application/json;base64," + base64.b64encode(json.dumps(value).encode()).decode()


MAP = source_map((0, "../node_modules/list/index.js", 2, 0), (len(LIBRARY), "../src/basket.js", 6, 2))


def places(result, rule):
    """By page: "file:line", with a star if that is on production; or None."""
    def place(at):
        return at and f"{local(at['file']) if '://' in at['file'] else at['file']}:{at['line']}" + "*" * at["on_reference"]

    return {local(finding["page"]): place(finding["location"]) for finding in result.findings(rule)}


def scripts(sources):
    routes = hub({f"/{name}": page(prose(name) + f'<script src="/js/{name}.js"></script>') for name in sources})
    return routes | {f"/js/{name}.js": source for name, source in sources.items()}


def linking(address):
    return js(f"{BUNDLE}\n//# sourceMappingURL={address}\n")


def case_exception_at_the_first_frame_of_the_sites_own_source(t):
    sections = [{"offset": {"line": 0, "column": 0}, "map": source_map((0, "../src/list.js", 0, 0), ignoreList=[0])},
                {"offset": {"line": 0, "column": len(LIBRARY)}, "map": source_map((0, "turbopack:///[project]/app/page.js", 11, 0))}]
    routes = scripts({"linked": linking("app.map"), "inline": linking(inline(MAP)), "header": js(BUNDLE, headers={"SourceMap": "/js/app.map"}),
                      "sections": linking(inline({"version": 3, "sections": sections})), "plain": js("\n" + BUNDLE), "syntax": js("\n\nlet = = 1"),
                      "foreign": linking(inline(source_map((0, "../node_modules/list/index.js", 0, 0))))})
    site = t.site(routes | {"/js/app.map": data(MAP)})
    r = t.check(site.url())
    same(places(r, "console/exception"), {"/linked": "src/basket.js:7", "/inline": "src/basket.js:7", "/header": "src/basket.js:7",
                                          "/sections": "app/page.js:12", "/plain": "/js/plain.js:2", "/syntax": "/js/syntax.js:3", "/foreign": None}, "places")
    same(len(site.hits("/js/app.map")), 1, "requests for the map")


def case_map_that_is_damaged_huge_or_elsewhere_costs_only_the_source(t):
    other = t.site({"/app.map": data(MAP)})
    names = {"damaged": "/damaged.map", "shell": "/shell.map", "huge": "/huge.map", "elsewhere": other.url("/app.map"), "led": "/led.map", "acts": "/logout"}
    site = t.site(scripts({name: linking(address) for name, address in names.items()}) | {
        "/damaged.map": data(MAP | {"mappings": MAP["mappings"] + ";!"}), "/shell.map": page(), "/logout": data(MAP),
        "/huge.map": Reply(json.dumps(MAP).encode() + b" " * 100_000_000, type="application/json"), "/led.map": redirect(other.url("/app.map"))})
    same(places(t.check(site.url()).exits(0), "console/exception"), {f"/{name}": f"/js/{name}.js:1" for name in names}, "places")
    same((other.requests, site.hits("/logout")), ([], []), "requests")


def case_interrupt_while_a_map_is_awaited_keeps_the_finding(t):
    site = t.site(scripts({"slow": linking("app.map")}) | {"/js/app.map": Reply("{", hold=True)})
    out = t.new_out()
    process = t.start("check", site.url(), "--out", out)
    assert until(lambda: site.hits("/js/app.map"), 60), "the map was not asked for"
    process.send_signal(signal.SIGINT)
    same(places(t.finish(process, out).exits(130), "console/exception"), {"/slow": None}, "places")


def case_old_exception_has_no_map_fetched(t):
    preview, production = (t.site(scripts({"old": linking("app.map")}) | {"/js/app.map": data(MAP)}) for _ in range(2))
    same(places(t.gate(preview.url(), production.url()).exits(0), "console/exception"), {"/old": None}, "places")
    same(preview.hits("/js/app.map") + production.hits("/js/app.map"), [], "requests for the map")


def case_error_that_is_logged_or_ends_in_a_crash_screen(t):
    crash = "document.body.innerHTML = '<h2>Application error: a client-side exception has occurred (see the browser console for more information).</h2>';\n"
    r = t.check(t.site(scripts({"logged": js(f"{LIBRARY}\ntry {{ l({{}}) }} catch (error) {{\nconsole.error('Failed:', error) }}"),
                                "said": js("\nconsole.error('No basket')"), "crash": js(crash + BUNDLE),
                                "unclear": js(crash + "Promise.reject(new Error('Other'));" + BUNDLE)})).url())
    same(places(r, "console/error"), {"/logged": "/js/logged.js:1", "/said": "/js/said.js:2"}, "places of errors")
    same(places(r, "status/error-overlay"), {"/crash": "/js/crash.js:2", "/unclear": None}, "places of crashes")


def case_module_that_next_evaluates(t):
    name = "webpack-internal:///(app-pages-browser)/./src/basket.js"
    routes = scripts({"module": js(f"eval({json.dumps(BUNDLE + chr(10) + '//# sourceURL=' + name)})")})
    same(places(t.check(t.site(routes | {"/__nextjs_source-map": data(MAP)}).url()), "console/exception"), {"/module": "src/basket.js:7"}, "places")
    same(places(t.check(t.site(routes).url()), "console/exception"), {"/module": None}, "places without the map")


def case_press_that_throws(t):
    def site(body):
        script = js(f"{LIBRARY}document.querySelector('button').onclick=e=>{body}\n//# sourceMappingURL={inline(MAP)}")
        return t.site({"/": page('<button>Count</button><script src="/js/app.js"></script>'), "/js/app.js": script}).url()

    same(places(t.gate(site("l({})"), site("e.target.after('Three')")), "press/failed"), {"/": "src/basket.js:7"}, "places")


BASE = """:root {
  --brand: #0b57d0;
  --ink: #222;
}
body { margin: 0; font: 16px/1.5 sans-serif; color: var(--ink) }
.box { position: relative; width: 300px; padding: 8px }
.buy {
  background: var(--brand);
  color: #fff;
  padding: 10px;
  transition: all 5s;
}
.veil { display: none; position: absolute; inset: 0 }
.wide-only { display: none }
@media (min-width: 600px) { .wide-only { display: block } }
img { width: 96px; height: 96px }
"""
ADDED = BASE.count("\n") + 1
BOX = ('<div class="box"><p class="note">Picked by hand on the hills above the harbour, and dried in the sun.</p><p class="price">Six pounds a tin</p>'
       '<a class="buy" href="/">Back to the shop</a><div class="veil"></div></div><p class="wide-only">Free delivery on Fridays</p><img src="/ok.png" alt="Leaves">')


def styled(t, sheets, body=BOX):
    """A page for each sheet. Classes tell the pages' causes apart."""
    def own(name, text):
        for each in ("box", "note", "price", "buy", "veil", "wide-only"):
            text = text.replace(f".{each}", f".{name}-{each}").replace(f'class="{each}"', f'class="{name}-{each}"')
        return text

    routes = hub({f"/{name}": page(prose(name) + own(name, body), head=f'<link rel="stylesheet" href="/{name}.css">') for name in sheets})
    return t.site(routes | {f"/{name}.css": css(own(name, sheet)) for name, sheet in sheets.items()}).url()


def assert_lines(t, faults):
    """Each fault is a sheet, the rule that it fires, and the line to name."""
    r = t.gate(styled(t, {name: fault[0] for name, fault in faults.items()}), styled(t, dict.fromkeys(faults, BASE)))
    same({name: places(r, rule).get(f"/{name}", "no finding") for name, (_, rule, _) in faults.items()},
         {name: f"/{name}.css:{line}" for name, (_, _, line) in faults.items()}, "places")


def case_declaration_that_hides(t):
    assert_lines(t, {
        "strongest": (BASE + ".buy { display: none }\n.box > .buy { display: none }\n.buy { display: block }", "compare/hidden", ADDED + 1),
        "important": (BASE + ".buy { opacity: 0 !important }\n.box > .buy { opacity: 0.9 }", "compare/hidden", ADDED),
        "ancestor": (BASE + ".box { margin: 2px;\n visibility: hidden }", "compare/hidden", ADDED + 1),
        "clipped": (BASE + ".price { height: 0; overflow: hidden }", "compare/hidden", ADDED),
        "phone": (BASE + "@media (max-width: 400px) {\n.price { display: none } }", "compare/hidden", ADDED + 1),
    })


def case_declaration_that_breaks(t):
    assert_lines(t, {
        "covered": (BASE.replace(".veil { display: none", ".veil { display: block"), "look/control-covered", 13),
        "faint": (BASE.replace("#0b57d0", "#fff"), "look/text-invisible", 2),
        "wide": (BASE + ".note { margin: 3px }\n.note { width: 1500px }", "look/sideways-scroll", ADDED + 1),
        "stretched": (BASE + "\nimg { width: 200px }", "look/image-distorted", ADDED + 1),
        "overlap": (BASE + ".note { padding-left: 1px }\n.price { margin-top: -64px }", "compare/layout-broken", ADDED + 1),
    })


def case_declaration_that_changes_a_look(t):
    assert_lines(t, {
        "variable": (BASE.replace("#0b57d0", "#7a2a66"), "compare/look-changed", 2),
        "inherited": (BASE.replace("color: var(--ink)", "color: #060"), "compare/look-changed", 5),
        "longhand": (BASE + ".buy { padding-inline: 40px }", "compare/look-changed", ADDED),
        "decorated": (BASE + ".price::before { content: '*';\n color: red }", "compare/look-changed", ADDED),
    })


def case_lost_rule_is_pointed_to_on_production(t):
    assert_lines(t, {
        "query": (BASE.replace("@media (min-width: 600px) { .wide-only { display: block } }\n", ""), "compare/hidden", "15*"),
        "padding": (BASE.replace("  padding: 10px;\n", ""), "compare/look-changed", "10*"),
        "purged": (BASE.replace(".buy", ".gone"), "compare/style-lost", "8*"),
    })


def case_rule_that_the_markup_left_is_not_lost(t):
    sheets = {"menu": BASE + ".price { display: none }\n.open .price { display: block }"}
    r = t.gate(styled(t, sheets), styled(t, sheets, f'<div class="open">{BOX}</div>'))
    same(places(r, "compare/hidden"), {"/menu": f"/menu.css:{ADDED}"}, "places")


def case_change_that_the_browsers_own_rules_make_has_no_place(t):
    sheets = {"small": BASE + "body { font-size: 18px }"}
    r = t.gate(*(styled(t, sheets, BOX + f'<{tag}><div class="terms"><p class="tax">Prices include tax and packing</p></div></{tag}>') for tag in ("small", "span")))
    same(places(r, "compare/look-changed"), {"/small": None}, "places")


def case_style_elements_and_maps(t):
    rule = "p.x{margin:0;display:none}"
    scss = "// Offers\np.x {\n  margin: 0;\n  b { display: block }\n  display: none;\n}\n"
    exact = source_map((0, "../scss/_offer.scss", 1, 0), (rule.index("display"), "../scss/_hide.scss", 8, 2))
    coarse = source_map((0, "../scss/_offer.scss", 1, 0), sourcesContent=[scss])
    heads = {
        "element": f"\n<style>\n\n{rule}</style>",
        "exact": '<link rel="stylesheet" href="/css/exact.css">',
        "coarse": f"<script>document.head.appendChild(document.createElement('style')).textContent = '{rule}/*# sourceMappingURL={inline(coarse)} */'</script>",
        "written": f"<script>document.head.insertAdjacentHTML('beforeend', '<style>{rule}</style>')</script>",
        "inserted": f"<style>b{{color:red}}</style><script>document.styleSheets[0].insertRule('{rule}')</script>",
        "attribute": "<script>onload = () => document.querySelector('.x').style.display = 'none'</script>",
    }

    def site(is_broken):
        routes = hub({f"/{name}": page(prose(name) + '<p class="x">Two tins for ten pounds</p>'.replace('"x"', f'"{name} x"'), head=head * is_broken) for name, head in heads.items()})
        return t.site(routes | {"/css/exact.css": css(rule + "\n/*# sourceMappingURL=exact.map */"), "/css/exact.map": data(exact)}).url()

    same(places(t.gate(site(True), site(False)), "compare/hidden"),
         {"/element": "/element:4", "/exact": "scss/_hide.scss:9", "/coarse": "scss/_offer.scss:5", "/written": None, "/inserted": None, "/attribute": None}, "places")


def case_fault_that_a_press_reveals(t):
    body = '<button onclick="this.nextElementSibling.hidden = false">Sizes</button><p hidden>Small, middling and large tins</p>'
    site = t.site({"/": page(body, head='<link rel="stylesheet" href="/a.css">'), "/a.css": css("button + p {\n margin: 0;\n color: #fff }")})
    same(places(t.check(site.url(), "--with", "look,press"), "look/text-invisible"), {"/": "/a.css:3"}, "places")


def case_folder_has_paths(t):
    t.write("dist/index.html", '<!doctype html><title>Tea</title><h1>Tea</h1><script src="app.js"></script>\n<script>null.x</script>')
    t.write("dist/app.js", "\n\n" + BUNDLE)
    found = t.check("./dist").findings("console/exception")
    same({(f["location"]["file"], f["location"]["line"]) for f in found}, {("./dist/app.js", 3), ("./dist/index.html", 2)}, "places")
