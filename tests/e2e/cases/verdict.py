"""What gate blocks, which pages it picks, and verdicts that must not mislead."""

from xml.etree import ElementTree

from harness import local, same
from sites import Reply, hub, js, links, page, png, prose, redirect, scripted

FOOTER = '<img src="/old-logo.png" alt="Logo"><a href="#nowhere">Up</a>'
DOWN = Reply("<h1>Internal Server Error</h1>", 500)


def gate(t, preview, production, *args):
    return t.gate(t.site(preview).url(), t.site(production).url(), "--without", "all", *args)


def case_gate_blames_only_the_release(t):
    def titled(title):
        return page(title=f"<title>{title}</title>")

    orders = {f"/orders/{n}": page(prose("Order")) for n in (7, 1041, 1042)}
    production = hub({
        "/old": page(FOOTER), "/throws": page(), "/a": titled("A"), "/b": titled("B"), "/renamed": titled("C"), "/posts/sale": page(),
        "/orders/1041": orders["/orders/1041"], "/orders/1042": orders["/orders/1042"],
    })
    preview = hub({
        "/old": page(FOOTER), "/throws": scripted("missing()"), "/a": titled("Shop"), "/b": titled("Shop"), "/renamed": titled("D"),
        "/posts/new": page(FOOTER, description=""), "/orders/7": orders["/orders/7"],
    }) | {"/orders/1042": redirect("/")}
    r = gate(t, preview, production)
    r.errors({"/throws": "console/exception", "/a": "compare/seo-changed", "/b": "compare/seo-changed", "/posts/sale": "compare/page-missing"})
    r.faults(dict.fromkeys(("/old", "/posts/new"), "image/broken link/anchor-missing"), "existing")
    same([(local(f["page"]), f["severity"]) for f in r.report["findings"] if "/orders/10" in f["page"]], [("/orders/1041", "info"), ("/orders/1042", "info")], "other data")
    cause = r.findings("console/exception")[0]["id"]
    assert cause in r.stdout and cause in r.file("md") and "blocks the release" in r.said, r.stdout


def case_gate_spreads_its_pages_and_probes_the_rest(t):
    def site(build):
        built = f"<!-- {build} -->"
        products = {f"/products/tea-{n}": page(built) for n in range(30)}
        return hub(products | {"/blog": page(links("/blog/first") + built)}) | {"/blog/first": page(built)}

    r = gate(t, site(2) | {"/products/tea-9": Reply("no", 404)}, site(1), "--max-pages", 5).errors({"/": "link/broken"})
    same(sorted(r.paths), ["/", "/blog", "/blog/first", "/products/tea-0", "/products/tea-1"], "pages")


def case_two_build_folders(t):
    for folder, body in (("old", prose("Tea")), ("new", prose("Tea") + '<img src="/gone.png" alt="Tea">')):
        t.write(f"{folder}/index.html", page(body, canonical="", og_url="", og_image="").replace("@PATH@", "/"))
    r = t.gate(t.dir / "new", t.dir / "old", "--with", "all", "--without", "look,press,a11y", "--block-third-party").errors({"/": "image/broken"})
    same(r.report["meta"]["with"], ["weight", "site"], "passes")
    assert "`external` was left out" in r.said, r.stdout


def case_reference_that_fails(t):
    pages = {f"/p{n}": page(FOOTER) for n in range(3)}
    production = t.site(hub(pages) | {"/p0": DOWN})
    arguments = (t.site(hub(pages)).url(), "--compare", production.url(), "--format", "json,junit")
    r = t.check(*arguments).exits(0).faults({}, "fixed")
    assert "/p0 failed on production" in r.said, r.stdout
    production.routes |= dict.fromkeys(pages, DOWN)
    r = t.check(*arguments).exits(3).faults({}, "fixed")
    same(len(ElementTree.fromstring(r.file("xml")).findall(".//testcase/error")), 1, "error cases")


def case_what_was_not_asked_for_is_said_and_not_fixed(t):
    cdn = t.site({}, host="127.0.0.2")
    site = t.site({"/a": page(links("/gone"), after=f'<script src="{cdn.url("/chart.js")}"></script>'), "/b": page('<img src="/b.png" alt="Tea">')})
    urls = t.write("urls.txt", "/a\n/b\n")
    baseline = t.check(site.url(), "--urls", urls).faults({"/a": "link/broken resource/failed", "/b": "image/broken"}).out / "site-check-report.json"
    site.routes["/b.png"], cdn.routes["/chart.js"] = png(), js("")
    shards = [t.check(site.url(), "--urls", urls, "--shard", f"{n}/2", "--no-link-probe", "--block-third-party").out / "site-check-report.json" for n in (1, 2)]
    out = t.new_out()
    r = t.run("merge", *shards, "--baseline", baseline, "--out", out, out=out).faults({"/b": "image/broken"}, "fixed")
    assert "127.0.0.2 from 1 page: /a" in r.said, r.stdout


def case_sitemap_lists_each_page_once(t):
    home = page(links("/index.html", "/a", "/a/"), canonical="", og_url="").replace("@PATH@", "/")
    other = page(canonical="", og_url="")
    r = t.sitemap(t.site({"/": home, "/index.html": home, "/a": other, "/a/": other}).url(), "--crawl", "--format", "xml").exits(0)
    same(sorted(local(loc.text) for loc in ElementTree.parse(r.out / "inventory").iterfind(".//{*}loc")), ["/", "/a", "/a/"], "pages")
