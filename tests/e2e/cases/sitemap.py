"""Reading the sitemaps that sites really publish, and writing and serving sitemap.xml."""

import gzip
import json
import socket
import urllib.error
import urllib.request
from xml.etree import ElementTree

from harness import same, until
from sites import OTHER_HOST, Reply, data, links, page, redirect, sitemapindex, text, urlset, xml

BASE = "https://shop.example"


def entries(document):
    root = ElementTree.fromstring(document)
    same(root.tag, "{http://www.sitemaps.org/schemas/sitemap/0.9}urlset", "root")
    return [(url.findtext("{*}loc"), url.findtext("{*}lastmod")) for url in root]


def case_content_decides_compression(t):
    site = t.site({"/sitemap.xml": xml(sitemapindex("/plain.xml.gz", "/packed.xml", "/twice.xml.gz"))})
    body = lambda path: urlset(site.url(path)).encode()
    site.routes |= {
        "/plain.xml.gz": xml(body("/a")),
        "/packed.xml": xml(gzip.compress(body("/b"))),
        "/twice.xml.gz": xml(gzip.compress(gzip.compress(body("/c"))), headers={"Content-Encoding": "gzip"}),
    }
    same(t.sitemap(site.url()).listed, ["/a", "/b", "/c"], "URLs")


def case_loops_and_dead_children(t):
    site = t.site({
        "/sitemap.xml": xml(sitemapindex("/sitemap.xml", "/back.xml", "/dead.xml", "/good.xml")),
        "/back.xml": redirect("/sitemap.xml"), "/good.xml": xml(urlset("/a")),
    })
    r = t.sitemap(site.url()).exits(0).within(10)
    same((r.listed, r.inventory["meta"]["truncated"]), (["/a"], True), "URLs and truncated")
    assert "/dead.xml" in r.stderr, r.stderr


def case_empty_sitemap_falls_back(t):
    site = t.site({"/sitemap.xml": xml(urlset()), "/": page(links("/a")), "/a": page()})
    same(t.sitemap(site.url()).inventory["meta"]["source"], "crawl", "source")


def case_subdomains(t):
    other = t.site({}, host=OTHER_HOST)
    site = t.site({"/post": page()})
    blog, lookalike = (f"http://{host}.localhost:{site.port}/post" for host in ("blog.shop", "notshop"))
    site.routes["/"] = page(links(blog, lookalike, other.url()))
    start = f"http://shop.localhost:{site.port}/"
    same([e["url"] for e in t.sitemap(start).inventory["urls"]], [start], "URLs")
    same([e["url"] for e in t.sitemap(start, "--include-subdomains").inventory["urls"]], [start, blog], "URLs with subdomains")


def case_large_index_in_bounded_memory(t):
    parts = {f"/part{n}.xml": xml(urlset(*(f"/section-{n}/article-{i}" for i in range(50_000)))) for n in range(6)}
    r = t.sitemap(t.site(parts | {"/sitemap.xml": xml(sitemapindex(*parts))}).url(), max_memory_mb=256).exits(0)
    inventory = r.inventory
    same((inventory["meta"]["count"], len(inventory["urls"])), (300_000, 300_000), "count and entries")


def case_oversized_sitemap_is_refused(t):
    site = t.site({"/sitemap.xml": xml(sitemapindex("/huge.xml.gz", "/good.xml")), "/good.xml": xml(urlset("/a"))})
    late = f"<url><loc>{site.url('/late')}</loc></url></urlset>".encode()
    site.routes["/huge.xml.gz"] = xml(gzip.compress(b"<urlset>".ljust(300 << 20) + late, 1))
    r = t.sitemap(site.url(), max_memory_mb=256).exits(0).within(15)
    same((r.listed, r.inventory["meta"]["truncated"]), (["/a"], True), "URLs and truncated")
    assert "/huge.xml.gz" in r.stderr, r.stderr


def case_xml_from_a_crawl_lists_only_indexable_pages(t):
    pages = {
        "/a&b": page(), "/old": redirect("/a&b"), "/gone": Reply("no", 404), "/search?q=x": page(), "/api/me": data({}), "/api/guide": page(), "/private": page(),
        "/draft": page(head='<meta name="robots" content="noindex">'), "/copy": page(canonical='<link rel="canonical" href="@ORIGIN@/">'),
    }
    site = t.site(pages | {"/": page(links(*pages)), "/robots.txt": text("User-agent: *\nDisallow: /private\n")})
    r = t.sitemap(site.url(), "--crawl", "--format", "xml", "--base-url", BASE).exits(0)
    same([loc for loc, _ in entries((r.out / "inventory").read_bytes())], [f"{BASE}/", f"{BASE}/a&b", f"{BASE}/api/guide"], "locations")


def case_xml_from_registries(t):
    posts = [{"slug": "zebra", "date": "2026-05-01"}, {"slug": "tea & <cake>"}, {"slug": "zebra"}, {"slug": "wip", "draft": True}]
    args = ("--base-url", BASE, "--format", "xml", "--registry", t.write("static.txt", "\ufeff/\r\n\r\n# fixed routes\r\n/about\r\n/api/health\r\n/p?id=1\r\n"),
            "--registry", f"{t.write('posts.json', json.dumps(posts))}=/blog/{{slug}}")
    path = t.sitemap(*args).exits(0).out / "inventory"
    same(entries(path.read_bytes()), [
        (f"{BASE}/", None), (f"{BASE}/about", None), (f"{BASE}/blog/zebra", "2026-05-01"), (f"{BASE}/blog/tea%20&%20%3Ccake%3E", None),
    ], "entries")
    same((t.sitemap(*args).out / "inventory").read_bytes(), path.read_bytes(), "bytes of a second run")


def case_xml_splits_at_50000(t):
    registry = t.write("all.txt", "".join(f"/p/{n}\n" for n in range(50_001)))
    t.run("sitemap", "--base-url", BASE, "--format", "xml", "--registry", registry, "--output", "public/sitemap.xml").exits(0)
    parts = [loc.text for loc in ElementTree.parse(t.dir / "public/sitemap.xml").findall("{*}sitemap/{*}loc")]
    same([len(entries((t.dir / "public" / part.removeprefix(f"{BASE}/")).read_bytes())) for part in parts], [50_000, 1], "sizes")


def case_served_sitemap_follows_its_registry(t):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def get(path):
        try:
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(f"http://127.0.0.1:{port}{path}", timeout=5) as reply:
                return reply.status, reply.headers, reply.read().decode()
        except urllib.error.HTTPError as error:
            return error.code, error.headers, ""
        except OSError:
            return None

    registry = t.write("pages.json", "[]")
    server = t.start("serve", "--base-url", BASE, "--registry", registry, "--port", port)
    assert until(lambda: get("/sitemap.xml"), 10), "the server starts"
    _, headers, body = get("/sitemap.xml")
    same((headers["Content-Type"], headers["Cache-Control"]), ("application/xml; charset=utf-8", "public, max-age=3600"), "headers")
    same(entries(body), [], "entries of an empty registry")
    same(get("/robots.txt")[2].splitlines()[-1], f"Sitemap: {BASE}/sitemap.xml", "last line of robots.txt")
    registry.write_text('[{"loc": "/new", "lastmod": "2026-12-01"}]')
    same(entries(get("/sitemap.xml")[2]), [(f"{BASE}/new", "2026-12-01")], "entries after an edit")
    registry.write_text('[{"loc": ')
    same((get("/sitemap.xml")[0], get("/pages.json")[0]), (500, 404), "statuses")
    server.terminate()
    t.finish(server, t.dir, 5).exits(0)
