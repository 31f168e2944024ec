"""The passes weight and site."""

import gzip

from harness import local, same
from sites import OTHER_HOST, Reply, hub, js, make_png, page, redirect, text, urlset, xml

MEGABYTE = 1_000_000


def picture(size):
    return Reply(make_png(padding=size), type="image/png")


def shown(source):
    return page(f'<img src="{source}" alt="Tea">')


def alternates(**paths):
    return page(head="".join(f'<link rel="alternate" hreflang="{code.replace("_", "-")}" href="@ORIGIN@{path}">' for code, path in paths.items()))


def gate(t, preview, production, passes, *args):
    return t.gate(preview.url(), production.url(), "--without", "all", "--with", passes, *args)


def outcome(r):
    return sorted((local(f["page"]), f["rule"], f["severity"], f["state"], f["id"]) for f in r.report["findings"])


def merged(t, preview, production, passes, paths):
    urls = t.write("urls.txt", "\n".join(paths))
    shards = [gate(t, preview, production, passes, "--urls", urls, "--shard", f"{n}/2").out / "site-check-report.json" for n in (1, 2)]
    out = t.new_out()
    return t.run("merge", *shards, "--out", out, out=out)


def case_weight(t):
    cdn = t.site({"/moved.png": picture(MEGABYTE)}, host="127.0.0.2")
    dev = page('<img src="/hero.png" alt="Tea"><script src="/@vite/client"></script>')
    shared = {"/grown": shown("/hero.png"), "/again": shown("/hero.png"), "/little": shown("/little.png"), "/large": shown("/large.png")}
    shared |= {"/dev": dev, "/packed": page('<script src="/app.js"></script>')}
    production = t.site(hub(shared | {"/moved": shown(cdn.url("/moved.png"))}) | {
        "/hero.png": picture(0), "/little.png": picture(0), "/large.png": picture(2 * MEGABYTE), "/@vite/client": js(""),
    })
    preview = t.site(hub(shared | {"/moved": shown("/moved.png")}) | {
        "/hero.png": picture(MEGABYTE), "/little.png": picture(400_000), "/large.png": picture(2_800_000), "/@vite/client": js(""),
        "/moved.png": picture(MEGABYTE),
    })
    script = "//" + "tea " * 250_000
    preview.routes["/app.js"] = js(script)
    production.routes["/app.js"] = Reply(gzip.compress(script.encode()), type="text/javascript", headers={"Content-Encoding": "gzip"})
    r = gate(t, preview, production, "weight", "--cache-assets", "--tabs", 1).errors({"/grown": "compare/heavier", "/again": "compare/heavier"})
    same(r.subjects("compare/heavier"), ["/hero.png"] * 2, "the files that grew most")
    weight = r.page("/again")["weight"]
    assert weight["requests"] == 2 and MEGABYTE < weight["bytes"] < MEGABYTE + 5000, weight
    assert 300 < r.page("/")["weight"]["bytes"] < 5000, r.page("/")["weight"]


def case_differences_and_their_merge(t):
    pages = hub({"/teas": page(), "/about": page()})
    production = t.site(pages | {"/robots.txt": text("User-agent: *\nDisallow: /admin\n"), "/sitemap.xml": xml(urlset("/", "/teas", "/about"))})
    production.headers = {"X-Frame-Options": "DENY", "Referrer-Policy": "no-referrer"}
    preview = t.site(pages | {"/robots.txt": text("User-agent: Googlebot\nDisallow: /teas\nDisallow: /drafts\n")})
    preview.headers = {"referrer-policy": "same-origin"}
    r = gate(t, preview, production, "site").errors({"/": "compare/robots-changed compare/sitemap-lost"})
    same([f["subject"] for f in r.findings("compare/robots-changed") + r.findings("compare/header-lost")], ["Disallow: /teas", "X-Frame-Options"], "subjects")
    same(outcome(merged(t, preview, production, "site", ("/about", "/", "/teas"))), outcome(r), "merged findings")
    gate(t, preview, production, "site", "--baseline", r.out / "site-check-report.json").exits(0).faults({})


def case_preview_that_keeps_search_engines_out(t):
    files = {"/maps/all.xml": xml(urlset("/", "/a"))}
    production = t.site(hub({"/a": page()}) | files | {"/robots.txt": text("Sitemap: @ORIGIN@/maps/all.xml\n")})
    hidden = {path: route.replace("</head>", '<meta name="robots" content="noindex"></head>') for path, route in hub({"/a": page()}).items()}
    preview = t.site(hidden | files | {"/robots.txt": text("User-agent: *\nDisallow: /\n")})
    gate(t, preview, production, "site").exits(0).faults({"/": "compare/robots-changed compare/seo-changed", "/a": "compare/seo-changed"})


def case_alternates_that_google_ignores(t):
    def link(href, code="de"):
        return f'<link rel="alternate" hreflang="{code}" href="{href}">'

    site = t.site(hub({
        "/region": page(head=link("@ORIGIN@/region", "es-419")),
        "/relative": page(head=link("/relative")),
        "/schemeless": page(head=link(f"//{OTHER_HOST}/de")),
        "/in-body": page(link("@ORIGIN@/in-body")),
        "/fine": page(head=link("@ORIGIN@/fine", "es-MX")),
    }))
    same([local(f["page"]) for f in t.check(site.url(), "--with", "site").findings("site/hreflang")],
         ["/region", "/relative", "/schemeless", "/in-body"], "pages")


def case_alternates_on_other_hosts_need_the_external_pass(t):
    other = t.site({}, host=OTHER_HOST)
    site = t.site({"/": page(head=f'<link rel="alternate" hreflang="de" href="{other.url("/de")}">')})
    same((t.check(site.url(), "--with", "site").findings("site/hreflang"), other.requests), ([], []), "findings and requests")
    same(t.check(site.url(), "--with", "site,external").subjects("site/hreflang"), ["/de"], "dead alternates")


def case_sitemap_entries_and_alternates(t):
    pages = {
        "/moved": redirect("/en"),
        "/hidden": page(head='<meta name="robots" content="noindex">'),
        "/copy": page(canonical='<link rel="canonical" href="@ORIGIN@/en">'),
        "/unlisted": page(),
        "/folder/index.html": page(),
        "/en": alternates(en_GB="/en", de="/de", x_default="/en"),
        "/de": alternates(de="/de", en_GB="/en", zh_Hant_TW="/de"),
        "/one-way": alternates(de="/de"),
        "/dead": alternates(fr="/gone"),
        "/code": alternates(en_UK="/code"),
    }
    listed = [path.removesuffix("index.html") for path in pages if path != "/unlisted"]
    r = t.check(t.site(hub(pages) | {"/sitemap.xml": xml(urlset("/", *listed))}).url(), "--with", "site")
    same(r.subjects("site/sitemap-entry"), ["/copy", "/hidden", "/moved"], "faulty entries")
    same(r.subjects("site/not-in-sitemap"), ["/unlisted"], "unlisted pages")
    same([(local(f["page"]), local(f["subject"])) for f in r.findings("site/hreflang")], [("/one-way", "/de"), ("/dead", "/gone"), ("/code", "/code")], "alternates")
