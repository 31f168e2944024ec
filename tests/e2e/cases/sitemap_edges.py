"""The edges of `sitemap` and `serve`: discovery, limits, output that fails, and runs that end early."""

import http.client
import json
import re
import signal
import socket
import subprocess

from harness import same, until
from sites import OTHER_HOST, Reply, links, page, redirect, sitemapindex, text, urlset, xml

NO_BROWSER = ("--browser", "/no/such/chromium")
BASE = "https://shop.example"


def locs(document):
    return re.findall("<loc>(.*?)</loc>", document)


def registry(t, count):
    return "--base-url", BASE, "--registry", t.write("all.txt", "".join(f"/p/{n}\n" for n in range(count)))


def stalled_site(t):
    return t.site({
        "/sitemap.xml": xml(sitemapindex("/a.xml", "/stalls.xml")), "/a.xml": xml(urlset("/a")),
        "/stalls.xml": xml("<urlset>", hold=True),
    })


def case_order_does_not_depend_on_timing(t):
    site = t.site({
        "/sitemap.xml": xml(sitemapindex("/slow.xml", "/inner.xml", "/fast.xml")), "/inner.xml": xml(sitemapindex("/deep.xml")),
        "/slow.xml": xml(urlset("/1"), delay=0.3), "/deep.xml": xml(urlset("/2"), delay=0.1), "/fast.xml": xml(urlset("/3", "/1")),
    })
    same(t.sitemap(site.url()).exits(0).listed, ["/1", "/2", "/3"], "URLs")


def case_each_file_is_read_once(t):
    site = t.site({
        "/sitemap.xml": xml(sitemapindex("/back.xml", "/a.xml", "/a.xml")),
        "/back.xml": redirect("/sitemap.xml"), "/a.xml": xml(urlset("/a")),
    })
    same(t.sitemap(site.url()).exits(0).inventory["meta"]["truncated"], False, "truncated")
    same([len(site.hits(path)) for path in ("/sitemap.xml", "/a.xml")], [1, 1], "requests")


def case_endless_indexes_stop(t):
    def level(request):
        n = int(request.path[1:])
        return xml(sitemapindex(f"/{n + 1}").replace("</sitemapindex>", f"<url><loc>/p{n}</loc></url></sitemapindex>"))

    r = t.sitemap(t.site({"/robots.txt": text("Sitemap: /0")}, fallback=level).url()).exits(0)
    same((r.listed, r.inventory["meta"]["truncated"]), ([f"/p{n}" for n in range(6)], True), "URLs and truncated")
    assert "/6 " in r.stderr, r.stderr


def case_sitemap_below_the_start_path(t):
    site = t.site({"/docs/sitemap.xml": xml(urlset("/docs/a"))})
    for start in ("/docs", "/docs/", "/docs/index.html"):
        same(t.sitemap(site.url(start), *NO_BROWSER).listed, ["/docs/a"], start)


def case_dead_line_in_robots_falls_back_to_the_usual_names(t):
    site = t.site({"/robots.txt": text("Sitemap: /moved.xml"), "/sitemap.xml": page(), "/sitemap_index.xml": xml(urlset("/a"))})
    r = t.sitemap(site.url(), *NO_BROWSER).exits(0)
    same(r.listed, ["/a"], "URLs")
    assert "/moved.xml answered 404" in r.stderr and "/sitemap.xml" not in r.stderr, r.stderr


def case_other_hosts_are_named_or_replaced(t):
    site = t.site({"/sitemap.xml": xml(urlset("https://production.example/a?x=1", "/a?x=1"))})
    assert "production.example" in t.sitemap(site.url()).exits(0).stdout
    moved = t.sitemap(site.url(), "--base-url", BASE).inventory["urls"]
    same([entry["url"] for entry in moved], [f"{BASE}/a?x=1"], "URLs on the base URL")


def case_excluded_paths_are_neither_requested_nor_listed(t):
    site = t.site({"/sitemap.xml": xml(sitemapindex("/tags/map.xml", "/a.xml")), "/a.xml": xml(urlset("/a", "/tags/tea"))})
    r = t.sitemap(site.url(), "--exclude", "/tags/*").exits(0)
    same((r.listed, r.inventory["meta"]["truncated"], site.hits("/tags/map.xml")), (["/a"], False, []), "result")


def case_secrets_stay_on_the_site(t):
    cdn = t.site({"/map.xml": xml(urlset("/a"))}, host=OTHER_HOST)
    site = t.site({"/robots.txt": text(f"Sitemap: {cdn.url('/map.xml')}")})
    t.sitemap(site.url(), "--header", "X-Key: open-sesame").exits(0)
    same([{r.headers.get("x-key") for r in host.requests} for host in (site, cdn)], [{"open-sesame"}, {None}], "keys sent")


def case_locked_site_names_the_option(t):
    site = t.site({"/sitemap.xml": xml(urlset("/a"))})
    site.guard = lambda r: None if "authorization" in r.headers else Reply("no", 401, headers={"WWW-Authenticate": "Basic"})
    assert "--basic-auth" in t.sitemap(site.url()).exits(3).stderr
    same(t.sitemap(site.url(), "--basic-auth", "qa:open-sesame").listed, ["/a"], "URLs")


def case_site_that_is_down(t):
    site = t.site({})
    site.close()
    r = t.sitemap(site.url()).exits(3)
    assert "server" in r.stderr and "Warning" not in r.stderr, r.stderr


def case_failing_robots_file_disallows_only_on_request(t):
    site = t.site({"/robots.txt": Reply("busy", 500), "/sitemap.xml": xml(urlset("/a"))})
    same(locs(t.run("sitemap", site.url(), "--format", "xml", "--output", "-").exits(0).stdout), [site.url("/a")], "URLs")
    assert "robots.txt" in t.sitemap(site.url(), "--respect-robots").exits(3).stderr


def case_page_behind_a_redirect_is_listed(t):
    site = t.site({"/": page(links("/docs")), "/docs": redirect("/docs/"), "/docs/": page()})
    r = t.run("sitemap", site.url(), "--format", "xml", "--output", "-").exits(0)
    same(locs(r.stdout), [site.url(), site.url("/docs/")], "URLs")


def case_start_page_that_fails_gives_no_file(t):
    r = t.sitemap(t.site({}).url()).exits(3)
    assert "404" in r.stderr, r.stderr
    same(list(r.out.iterdir()), [], "files written")


def case_bad_output_is_found_before_any_request(t):
    site = t.site({"/sitemap.xml": xml(urlset("/a"))})
    for output in (t.write("file", "") / "list.json", t.dir):
        assert str(output) in t.run("sitemap", site.url(), "--output", output).exits(2).stderr
    same(site.requests, [], "requests")


def case_full_disk_and_closed_pipe(t):
    args = registry(t, 20_000)
    assert "No space" in t.run("sitemap", *args, "--output", "/dev/full").exits(3).stderr
    with subprocess.Popen([t.binary, "sitemap", *args, "--output", "-"], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert b"cannot write to stdout" in process.stderr.read()
    same(process.returncode, 3, "exit code")


def case_bad_registry_keeps_the_earlier_file(t):
    output = t.write("public/sitemap.xml", "earlier")
    posts = t.write("posts.json", '[{"slug": "a"},\n{"title": "b"}]')
    r = t.run("sitemap", "--base-url", BASE, "--registry", f"{posts}=/blog/{{slug}}", "--format", "xml", "--output", output).exits(2)
    assert "posts.json:2" in r.stderr, r.stderr
    same([path.read_text() for path in output.parent.iterdir()], ["earlier"], "files")


def case_max_time_writes_what_was_read(t):
    site = stalled_site(t)
    r = t.sitemap(site.url(), "--max-time", 1).exits(3)
    same((r.listed, r.inventory["meta"]["truncated"]), (["/a"], True), "URLs and truncated")
    output = t.write("sitemap.xml", "earlier")
    t.run("sitemap", site.url(), "--max-time", 1, "--format", "xml", "--output", output).exits(3)
    same(output.read_text(), "earlier", "a whole sitemap.xml after a partial run")


def case_signal_ends_the_reading(t):
    site = stalled_site(t)
    process = t.start("sitemap", site.url())
    assert until(lambda: site.hits("/stalls.xml"), 10), "the sitemap is requested"
    process.send_signal(signal.SIGINT)
    t.finish(process, t.dir, 10).exits(130)


def case_quiet_prints_only_the_list(t):
    r = t.run("sitemap", *registry(t, 2), "--quiet", "--output", "-").exits(0)
    same((json.loads(r.stdout)["meta"]["source"], r.stderr), ("registry", ""), "source and messages")


def case_server_splits_and_outlasts_bad_clients(t):
    args = registry(t, 50_001)
    server = t.start("serve", *args, "--port", 0)

    def announced():
        return re.search(r"127\.0\.0\.1:(\d+)", (server.logs / "stderr").read_text())

    assert until(announced, 20), "the server names its port"
    port = int(announced()[1])
    client = http.client.HTTPConnection("127.0.0.1", port, timeout=20)

    def ask(path, method="GET"):
        client.request(method, path)
        reply = client.getresponse()
        return reply.status, reply.read().decode()

    with socket.create_connection(("127.0.0.1", port)) as slow, socket.create_connection(("127.0.0.1", port)) as rude:
        slow.sendall(b"GET /sitem")
        rude.sendall(b"\x16\x03\x01\x00\r\n\r\n")
        same(rude.recv(12), b"", "nonsense ends the connection")
        same(locs(ask("/sitemap.xml")[1]), [f"{BASE}/sitemap-1.xml", f"{BASE}/sitemap-2.xml"], "parts")
    same(locs(ask("/sitemap-2.xml")[1]), [f"{BASE}/p/50000"], "the last part")
    same(ask("/sitemap-1.xml", "HEAD"), (200, ""), "HEAD")
    same([ask(path)[0] for path in ("/sitemap-3.xml", "/sitemap-0.xml", "/sitemap-01.xml")], [404] * 3, "other parts")
    assert "--port" in t.run("serve", *args, "--port", port).exits(2).stderr
    server.send_signal(signal.SIGINT)
    t.finish(server, t.dir, 10).exits(0)
