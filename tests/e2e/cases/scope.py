"""Which pages are checked: scope, identity, redirects, probes, robots.txt and sitemaps."""

from harness import local, same
from rules import pages_with
from sites import OTHER_HOST, Reply, hub, links, page, prose, redirect, scripted, spa, text, urlset, xml


def skipped(r, reason):
    return sorted(local(s["url"]) for s in r.report["skipped"] if s["reason"] == reason)


def case_file_name_starts_at_its_folder(t):
    site = t.site({"/docs/index.html": page(links("a.html", "/docs-old/b", "/gone")), "/docs/a.html": page(), "/docs-old/b": page()})
    r = t.check(site.url("/docs/index.html")).faults({"/docs/index.html": "link/broken"})
    same((r.paths, skipped(r, "scope")), (["/docs/index.html", "/docs/a.html"], ["/docs-old/b", "/gone"]), "pages and skipped")


def case_version_folder_is_no_file_name(t):
    site = t.site({"/docs/v1.2": page(links("/docs/v1.2/a", "/docs/v2.0/a")), "/docs/v1.2/a": page(), "/docs/v2.0/a": page()})
    same(t.check(site.url("/docs/v1.2")).paths, ["/docs/v1.2", "/docs/v1.2/a"], "pages")


def case_start_that_leaves_its_prefix(t):
    site = t.site({"/docs": redirect("/manual/"), "/manual/": page(links("a", "/docs/b")), "/manual/a": page(), "/docs/b": page()})
    r = t.check(site.url("/docs")).faults({}).has("/docs", "status/redirect-cosmetic")
    same(r.paths, ["/docs", "/manual/a"], "pages")


def case_root_that_redirects_keeps_the_whole_site(t):
    site = t.site({"/": redirect("/en/", 302), "/en/": page(links("/en/", "/de/")), "/de/": page()})
    same(t.check(site.url()).faults({}).paths, ["/", "/de/"], "pages")


def case_start_that_moves_to_https_or_away(t):
    secure, other = t.site(hub({"/a": page()}), tls=True), t.site({"/": page()}, host=OTHER_HOST)
    r = t.check(t.site({"/": redirect(secure.url())}).url(), "--insecure").exits(0).faults({})
    same(r.report["pages"][1]["url"], secure.url("/a"), "second page")
    assert OTHER_HOST in t.check(t.site({"/": redirect(other.url())}).url()).exits(3).stderr


def case_identity(t):
    neighbour = t.site({"/x": page()})
    pages = {path: page() for path in ("/a", "/a/", "/A", "/~b", "/c%2Fd", "/c/d")}
    site = t.site(pages | {"/": page(links(*pages, "/%7Eb", "/%61", "/a?", "/c%2fd", "/#/", neighbour.url("/x")))})
    same(t.check(site.url()).paths, ["/", *pages], "pages")
    same(neighbour.requests, [], "requests to another port")


def case_hash_routes_with_queries(t):
    views = {"/": "<h1>Home</h1>" + links("#/a?tab=1", "#/a?tab=2", "#!b", "#/")}
    views |= {route: f"<h1>View</h1>{prose(route)}" for route in ("/a?tab=1", "/a?tab=2", "!b")}
    site = t.site({"/": spa(views, "<h1>Lost</h1>", hashed=True)})
    same(t.check(site.url()).faults({}).paths, ["/", "/#/a?tab=1", "/#!b"], "pages")
    same(len(t.check(site.url(), "--keep-query").paths), 4, "pages with --keep-query")


def case_a_document_is_audited_once(t):
    thin = page(description="")
    site = t.site(hub({"/alias": redirect("/own"), "/own": thin, "/first": redirect("/end"), "/second": redirect("/end")}) | {"/end": thin})
    r = t.check(site.url()).faults({
        "/alias": "status/redirect", "/own": "seo/description-missing", "/first": "status/redirect seo/description-missing", "/second": "status/redirect",
    })
    same(r.findings("seo/title-duplicate"), [], "duplicate titles")


def case_cosmetic_and_real_redirects(t):
    cosmetic = {"/a.html": redirect("/a", 308), "/Mixed": redirect("/mixed"), "/file/": redirect("/file"), "/b/index.html": redirect("/b/")}
    real = {"/Two.html": redirect("/two.html"), "/header": Reply(page(), headers={"Refresh": "0; url=/end"}),
            "/router": scripted("history.replaceState(null, '', '/routed')", og_url=""), "/chain": redirect("/chain-2", 307)}
    ends = {path: page() for path in ("/a", "/mixed", "/file", "/b/", "/two", "/end", "/routed", "/chain-3")}
    more = {"/two.html": redirect("/two"), "/chain-2": scripted("location.replace('/chain-3')")}
    site = t.site(hub(cosmetic | real | {"/to-dead": redirect("/dead")}) | ends | more)
    r = t.check(site.url())
    same(pages_with(r, "status/redirect-cosmetic"), sorted(cosmetic), "cosmetic redirects")
    same([p for p in pages_with(r, "status/redirect") if p != "/to-dead"], sorted(real), "redirects")
    same([local(h["url"]) for h in r.has("/to-dead", "status/http-error").page("/chain")["redirects"]], ["/chain", "/chain-2"], "hops")


def case_sign_out_links(t):
    out = ("/log-out", "/users/sign_out", "/auth/SignOut", "/logout.php", "/wp-login.php?action=logout", "/Account/LogOff", "/api/auth/signout")
    safe = ("/blog-outline", "/catalog/outdoor", "/design-outlook")
    site = t.site(hub({path: page() for path in out + safe}))
    r = t.check(site.url())
    same((r.paths, skipped(r, "sign-out")), (["/", *safe], sorted(out)), "pages and skipped")
    same([q.target for q in site.requests if q.target in out], [], "requests that sign out")


def case_excluded_paths_are_never_requested(t):
    site = t.site({
        "/": page(links("/a", "/admin/x/y", "/big.zip")), "/a": page(links("/admin/deep", "/files/b.zip")),
        "/sitemap.xml": xml(urlset("/admin/listed")),
    })
    t.check(site.url(), "--sitemap", "--exclude", "/admin/*", "--exclude", "*.zip").faults({})
    same([q.path for q in site.requests if "admin" in q.path or "zip" in q.path], [], "excluded requests")


def case_redirects_do_not_reach_forbidden_paths(t):
    site = t.site({
        "/": page(links("/a", "/panel", "/leave")), "/panel": redirect("/admin/page"), "/leave": redirect("/logout?by=page"),
        "/a": page(links("/probed", "/probed-leave")), "/probed": redirect("/admin/probe"), "/probed-leave": redirect("/logout?by=probe"),
    })
    t.check(site.url(), "--exclude", "/admin/*")
    same([q.target for q in site.requests if q.path.startswith(("/admin", "/logout"))], [], "forbidden requests")


def case_probe_verdicts(t):
    other = t.site({}, host=OTHER_HOST)
    targets = {f"/s{n}": Reply(status=n) for n in (400, 401, 403, 410, 500)} | {
        "/head-404": lambda r: Reply(status=404) if r.method == "HEAD" else page(),
        "/head-drop": lambda r: Reply(drop=True) if r.method == "HEAD" else page(),
        "/to-dead": redirect("/dead"), "/to-live": redirect("/"), "/away": redirect(other.url("/gone")), "/dropped": Reply(drop=True),
        "/endless.iso": Reply(b"0" * 99999, type="application/octet-stream", hold=True),
    }
    site = t.site(targets | {"/": page(links("/a")), "/a": page(links(*targets))})
    r = t.check(site.url()).within(20).faults({"/a": "link/broken"})
    same(r.subjects("link/broken"), ["/s400", "/s410", "/s500", "/to-dead"], "broken links")
    same(r.subjects("link/unverified"), ["/dropped", "/s401", "/s403"], "unverified links")
    same(other.requests, [], "probes of another site")


def case_links_over_the_limit_are_probed(t):
    site = t.site({"/": page(links("/a", "/b#absent", "/dead")), "/a": page(links("/deep")), "/b": page(), "/deep": page()})
    r = t.check(site.url(), "--max-pages", 2).faults({"/": "link/broken"})
    same((skipped(r, "limit"), skipped(r, "depth")), (["/b", "/dead"], ["/deep"]), "skipped")


def case_anchors_across_redirects_and_files(t):
    hrefs = ("/old#here", "/old#absent", "/a.pdf#page=2", "#own", "#MAIN", "/gone#x", "/gone.pdf")
    site = t.site({"/": page(links(*hrefs) + '<p id="own">Own</p>'), "/old": redirect("/old/"), "/old/": page('<p id="here">Here</p>'),
                   "/a.pdf": Reply(b"%PDF-1.4", type="application/pdf")})
    same(t.check(site.url()).exits(1).subjects("link/anchor-missing"), ["/#MAIN", "/old#absent"], "anchors")


def case_robots(t):
    robots = "User-agent: *\nDisallow: /\n\nUser-agent: SiteCheck\nDisallow: /private\nAllow: /private/open\nDisallow: /*.cgi$\n"
    site = t.site(hub({path: page() for path in ("/a", "/private/x", "/private/open", "/run.cgi")}) | {"/robots.txt": text(robots)})
    r = t.check(site.url(), "--respect-robots")
    same((r.paths, skipped(r, "robots")), (["/", "/a", "/private/open"], ["/private/x", "/run.cgi"]), "pages and skipped")
    same(site.hits("/private/x"), [], "disallowed requests")
    same(len(t.check(site.url()).paths), 5, "pages by default")


def case_all_joins_sitemap_and_crawl_in_scope(t):
    production = t.site({}, host=OTHER_HOST)
    site = t.site({
        "/robots.txt": text(f"Sitemap: {production.url('/map.xml')}\n"),
        "/map.xml": xml(urlset(*map(production.url, ("/docs/orphan", "/docs/1", "/blog/x", "/docs/stale", "/docs/logout")))),
        "/docs/": page(links("1")), "/docs/1": page(links("2")), "/docs/2": page(links("3")), "/docs/3": page(),
        "/docs/orphan": page(links("child")), "/docs/child": page(),
    })
    r = t.check(site.url("/docs/"), "--all").faults({"/docs/stale": "status/http-error"})
    same(sorted(r.paths), [f"/docs/{name}" for name in ("", "1", "2", "3", "child", "orphan", "stale")], "pages")
    same(production.requests, [], "requests to production")
