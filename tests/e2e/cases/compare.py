"""Compare mode and baselines, on the edits that real releases bring."""

import json
import zlib

from gate import BROKEN, IMAGE, compare
from harness import local, same
from rules import pages_with
from sites import Reply, article, hub, links, meta, page, prose, redirect, scripted, spa, urlset, xml

SECTION = "compare/section-missing"
LONG = article("One", "Two", "Three", "Four")


def release(t, table, *args):
    """Compares two sites made of `table`, path -> (production, preview, the new errors and warnings)."""
    production, preview = (hub({path: row[side] for path, row in table.items()}) for side in (0, 1))
    return compare(t, production, preview, *args).faults({path: row[2] for path, row in table.items()})


def case_content_option(t):
    doc = lambda body, rest: page(f'<div id="doc">{body}</div>{rest}')
    release(t, {
        "/outside": (doc(LONG, article("Related")), doc(LONG, ""), ""),
        "/inside": (doc(LONG, ""), doc(article("One", "Two", "Three"), ""), SECTION),
    }, "--content", "#doc")


def case_bad_selector_is_never_a_pass(t):
    r = compare(t, {"/": page(LONG)}, {"/": page(LONG)}, "--content", "div[")
    assert r.code in (2, 3) and "div[" in r.stderr, (r.code, r.stderr)


def case_dropped_page_beyond_the_limit(t):
    kept = {f"/p{n}": page() for n in range(4)}
    r = compare(t, hub(kept | {"/dropped": page()}), hub(kept), "--max-pages", 3)
    r.exits(1).faults({"/dropped": "compare/page-missing"})


def case_dropped_page_when_the_limit_is_just_reached(t):
    kept = {f"/p{n}": page() for n in range(2)}
    compare(t, hub({"/dropped": page()} | kept), hub(kept), "--max-pages", 3).exits(1).faults({"/dropped": "compare/page-missing"})


def case_dropped_page_in_the_references_sitemap(t):
    production = {"/docs/": page(), "/docs/orphan": page(), "/docs/unlisted": page(), "/blog": page(),
                  "/sitemap.xml": xml(urlset("/docs/", "/docs/orphan", "/docs/unlisted", "/docs/stale", "/blog"))}
    preview = t.site({"/docs/": page(), "/docs/unlisted": page(), "/sitemap.xml": xml(urlset("/docs/"))})
    args = (preview.url("/docs/"), "--compare", t.site(production).url())
    t.check(*args, "--sitemap").exits(1).faults({"/docs/orphan": "compare/page-missing"})
    t.check(*args).exits(0)


def case_soft_404s_on_either_side(t):
    def app(*names):
        views = {f"/{name}": f"<h1>{name}</h1>{prose(name)}" for name in names}
        return t.site({}, fallback=spa(views | {"/": "<h1>Home</h1>" + links("/lost", "/added", "/never")}, "<h1>Hoppla</h1><p>Gibt es nicht.</p>"))

    r = t.check(app("added").url(), "--compare", app("lost").url()).exits(1).has("/added", "compare/page-new")
    r.faults({"/lost": "compare/page-missing"}).faults({"/never": "status/soft-404"}, "existing").faults({}, "fixed")


def case_hash_routes(t):
    def app(views):
        views = {route: f"<h1>View</h1>{body}" for route, body in views.items()}
        return {"/": spa(views | {"/": "<h1>Home</h1>" + prose("home", 4) + links(*("#" + route for route in views))}, "<h1>Hoppla</h1>", hashed=True)}

    r = compare(t, app({"/a": LONG, "/b": LONG, "/c": LONG}), app({"/a": LONG, "/b": article("One", "Two", "Four")}))
    r.faults({"/#/b": SECTION, "/#/c": "compare/page-missing"})


def case_new_link_to_a_page_that_never_existed(t):
    r = compare(t, {"/": page(links("/old-typo"))}, {"/": page(links("/old-typo", "/new-typo"))}).exits(1)
    r.faults({"/new-typo": "status/http-error"}).faults({"/old-typo": "status/http-error"}, "existing")


def case_probed_links_have_states(t):
    production = hub({"/a": page(links("/old-typo", "/deep")), "/b": page(), "/c": page(links("/old-typo"))}) | {"/deep": page()}
    preview = hub({"/a": page(links("/old-typo", "/deep")), "/b": page(links("/old-typo")), "/c": page()})
    r = compare(t, production, preview).exits(1)
    got = sorted((local(f["page"]), local(f["subject"]), f["state"]) for f in r.findings("link/broken"))
    same(got, [("/a", "/deep", "new"), ("/a", "/old-typo", "existing"), ("/b", "/old-typo", "new"), ("/c", "/old-typo", "fixed")], "links")


def case_noindex_on_every_page(t):
    def site(**parts):
        return {"/": page(links("/a", "/b", "/gone"), **parts), "/a": page(**parts), "/b": page(**parts)}

    r = compare(t, site(), site(head=meta("robots", "noindex")), "--fail-on", "warning").exits(0)
    same({f["severity"] for f in r.findings("compare/seo-changed")}, {"info"}, "severities")


def case_intended_removals(t):
    production = hub({"/retired": page(), "/a": page(LONG), "/b": page(LONG)})
    preview = hub({"/a": page(article("One", "Two", "Three")), "/b": page(article("One", "Three", "Four"))})
    r = compare(t, production, preview, "--ignore", "compare/page-missing:/retired", "--ignore", f"{SECTION}:Four").faults({"/b": SECTION})
    r.faults({"/retired": "compare/page-missing", "/a": SECTION}, "ignored")


def case_reference_that_rate_limits_a_page(t):
    busy = Reply(status=429, headers={"Retry-After": "3600"})
    r = compare(t, hub({"/a": busy}), hub({"/a": page()}))
    same((r.findings("compare/page-new"), r.code), ([], 3), "a page that could not be compared")


def case_reference_redirects_to_https(t):
    secure = t.site(hub({"/a": page(LONG)}), tls=True)
    production = t.site({}, fallback=redirect(secure.url("@PATH@")))
    preview = t.site(hub({"/a": page(article("One", "Two", "Three"))}))
    t.check(preview.url(), "--compare", production.url(), "--insecure").faults({"/a": SECTION})


def built(t, names, padding=""):
    """A site whose faults name files with content hashes, and its own origin."""
    pages = {f"/p{n}": page(f'<img src="{name}" alt="x">') for n, name in enumerate(names)}
    return t.site(hub(pages | {"/logs": scripted(padding + "console.error('Cannot reach ' + location.origin + '/api')")}))


def case_baseline_across_rebuilds(t):
    pairs = [
        ("/assets/logo-B4x9Qz1a.png", "/assets/logo-Dk3m_0we.png"),
        ("/assets/logo-BxKqTzLa.png", "/assets/logo-C-fWmPoe.png"),
        ("/static/media/logo.6ce24c58023cc2f8fd88.svg", "/static/media/logo.103b5fa18196d5665a7e.svg"),
        ("/_astro/hero.CwJ3kP9x_Z1mQ8aB.webp", "/_astro/hero.Bq7LmN2d_2fXk9R.webp"),
        ("/img/team-portrait.png", "/img/team-building.png"),
        ("/img/photo-1.png", "/img/photo-2.png"),
    ]
    baseline = t.check(built(t, [old for old, _ in pairs]).url()).out / "site-check-report.json"
    r = t.check(built(t, [new for _, new in pairs], "\n\n").url(), "--baseline", baseline)
    r.faults({"/p4": "image/broken", "/p5": "image/broken"})


def case_baseline_states(t):
    first = t.check(t.site(hub({"/mended": BROKEN, "/still": BROKEN, "/unchecked": BROKEN})).url())
    saved = json.dumps(first.report | {"added_later": {}}, indent=1).replace("\n", "\r\n")
    site = t.site(hub({"/mended": page(), "/still": BROKEN}))
    second = t.check(site.url(), "--baseline", t.write("saved.json", "\ufeff" + saved)).exits(0)
    second.faults({"/mended": "image/broken"}, "fixed").faults({"/still": "image/broken"}, "existing")
    site.routes["/mended"] = BROKEN  # A fixed finding in a baseline excuses nothing.
    t.check(site.url(), "--baseline", second.out / "site-check-report.json").exits(1).faults({"/mended": "image/broken"})

    site.requests.clear()
    for name, content in {"newer.json": json.dumps(first.report | {"schema": 2}), "cut.json": saved[:300], "empty.json": ""}.items():
        assert name in t.check(site.url(), "--baseline", t.write(name, content)).exits(2).stderr
    same(site.requests, [], "requests before the refusal")


def case_baseline_and_reference_together(t):
    baseline = t.check(t.site(hub({"/a": BROKEN})).url()).out / "site-check-report.json"
    production, preview = hub({"/a": page(IMAGE), "/b": BROKEN}), hub({"/a": BROKEN, "/b": BROKEN})
    compare(t, production, preview, "--baseline", baseline).exits(0).faults({"/a": "image/broken", "/b": "image/broken"}, "existing")


def case_messages_that_vary_still_match(t):
    def build(chunk, line):
        fail = f"console.error(new Error('Loading failed: ' + location.origin + '/assets/{chunk}.js:{line}:7'))"
        return hub({"/message": scripted(fail), "/query": page(f'<script src="/app.js?v={zlib.crc32(chunk.encode()):x}"></script>'),
                    "/next": page(f'<script src="/_next/static/chunks/app/page-{zlib.crc32(chunk.encode()):08x}a1b2c3d4.js"></script>'),
                    "/moved-down": page(prose("x", line) + f'<div>{IMAGE * line}<button style="padding: 9px"></button><img src="/ok.png"></div>')})

    compare(t, build("Cart-B4x9Qz1a", 1), build("Cart-Dk3mP0we", 3), "--fail-on", "warning").faults({}).exits(0)


def case_pretty_urls_on_one_side(t):
    production = hub({"/a.html": page(LONG), "/b": page(LONG)})
    preview = hub({"/a": page(LONG), "/b/": page(LONG)}) | {"/a.html": redirect("/a"), "/b": redirect("/b/")}
    compare(t, production, preview, "--fail-on", "warning").faults({}).exits(0)


def case_dropped_file(t):
    manual = {"/manual.pdf": Reply(b"%PDF-1.4", type="application/pdf")}
    compare(t, hub(manual), {"/": page(links("/manual.pdf"))}).exits(1).faults({"/manual.pdf": "compare/page-missing"})


def case_reference_respects_exclusions(t):
    production = t.site(hub({"/admin/a": page(), "/logout": page(), "/a": page()}))
    t.check(t.site(hub({"/a": page()})).url(), "--compare", production.url(), "--exclude", "/admin/*").exits(0)
    same(production.hits("/admin/a") + production.hits("/logout"), [], "forbidden requests")


def case_new_section_of_the_site(t):
    preview = t.site({"/new/": page(links("a")), "/new/a": page()})
    r = t.check(preview.url("/new/"), "--compare", t.site({"/": page()}).url()).exits(0)
    same(pages_with(r, "compare/page-new"), ["/new/", "/new/a"], "new pages")


def case_canonical_names_production_on_both_sides(t):
    production = t.site({})
    routes = {"/": page(links(production.url("/a")), canonical=f'<link rel="canonical" href="{production.origin}/">',
                        og_image=meta("og:image", production.url("/card.png"), "property")), "/a": page()}
    production.routes |= routes
    t.check(t.site(routes | {"/card.png": production.routes["/og.png"]}).url(), "--compare", production.url()).exits(0).faults({})


def case_dropped_page_that_redirects_home(t):
    r = compare(t, hub({"/a": page(LONG)}), {"/": page(links("/a")), "/a": redirect("/")}).exits(1)
    assert any(local(f["page"]) == "/a" and f["severity"] == "error" for f in r.report["findings"])
