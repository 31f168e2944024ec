"""Outages, hiccups, floods and dying browsers; other browsers, users and networks."""

import os
import shutil
import signal
import socket
import threading
from contextlib import suppress

from faults import FINE, kill, stalled
from harness import same, until
from scale import remote_browser
from sites import OTHER_HOST, Reply, _tls, data, hub, js, links, page, png, scripted

BROKEN = page('<img src="/nope.png" alt="x">')


def fails_once(failure, then):
    answers = iter([failure])
    return lambda request: next(answers, then)


def case_pages_that_never_stop_cost_one_finding(t):
    bad = {
        "/reloads": scripted("location.reload()"),
        "/ping": scripted("location.replace('/pong')"),
        "/endless": Reply(page()[:-30], hold=True),
        "/late-spin": scripted("setTimeout(() => { for (;;); }, 50)"),
        "/shouts": scripted("for (;;) console.error('again')"),
    }
    site = t.site(hub(bad | {"/flood": scripted("for (let n = 0; n < 5000; n++) console.error('row ' + n)"),
                             "/popups": scripted("for (let n = 0; n < 5; n++) open('/alerting')")} | FINE)
                  | {"/pong": scripted("location.replace('/ping')"), "/alerting": scripted("alert('from the pop-up')")})
    r = t.check(site.url(), "--timeout", 8).within(60)
    r.faults({path: "status/load-failed" for path in bad} | {"/flood": "console/error"})
    same(len(r.findings("console/error")), 1, "findings of the flood")


def case_hiccups_of_resources_and_probes_are_retried(t):
    site = t.site(hub({
        "/image": page('<img src="/a.png" alt="x">'),
        "/script": page('<script src="/a.js"></script>'),
        "/link": page(links("/deep")),
        "/lasting": Reply("down", 503),
        "/plain-error": Reply("bug", 500),
    }) | {
        "/a.png": fails_once(Reply("", 502), png()),
        "/a.js": fails_once(Reply("", 504), js("fetch('/api/a')")),
        "/api/a": fails_once(Reply("", 503), data({})),
        "/deep": fails_once(Reply("", 503), page()),
    })
    r = t.check(site.url()).faults({"/lasting": "status/http-error", "/plain-error": "status/http-error"})
    r.has("/image", "status/flaky").has("/script", "status/flaky")
    same((len(site.hits("/lasting")), len(site.hits("/plain-error"))), (2, 1), "loads")


def case_rate_limited_parts_are_not_broken(t):
    limited = Reply("slow down", 429, headers={"Retry-After": "3600"})
    site = t.site(hub({"/a": page('<img src="/a.png" alt="x">'), "/b": page('<img src="/b.png" alt="x">' + links("/deep"))}) | {
        "/a.png": limited, "/deep": limited, "/b.png": fails_once(Reply("", 429, headers={"Retry-After": "2"}), png()),
    })
    t.check(site.url()).exits(3).faults({"/a": "status/unverified"}).has("/b", "link/unverified")
    first, second = site.hits("/b.png")
    assert second.time - first.time >= 1.9, "Retry-After is honoured"


def case_site_goes_down(t):
    for outage in (Reply(drop=True), Reply("bad gateway", 502), Reply(delay=200)):
        site = t.site(hub({f"/p{n}": page() for n in range(40)}))
        site.guard = lambda r, s=site, o=outage: o if s.hits("/p8") else None
        r = t.check(site.url(), "--timeout", 3).exits(3).faults({}).within(20)
        assert "went down" in r.stderr and "/p39" in r.file("json"), r.stderr


def case_browser_that_keeps_dying(t):
    def strike(request):
        with suppress(AssertionError):
            kill(t, lambda line: "--type=" not in line)
        return page()

    r = t.check(t.site(hub({"/a": page(), "/deadly": strike})).url(), "--tabs", 1).exits(3).faults({}).within(30)
    assert "keeps dying" in r.stderr and r.paths == ["/", "/a"], r.stderr


def case_frozen_browser_is_replaced(t):
    process, out = stalled(t, "--timeout", 4)
    for pid in t.browsers():
        os.kill(pid, signal.SIGSTOP)
    same(len(t.finish(process, out, 60).exits(0).faults({}).paths), 9, "pages")


def case_sigkill_leaves_no_file(t):
    process, _ = stalled(t)
    os.killpg(process.pid, signal.SIGKILL)
    assert until(lambda: not t.browsers() and not os.listdir(t.tmp), 8), os.listdir(t.tmp)


def case_interrupt_while_probing_or_starting(t):
    for path in ("/", "/deep"):
        site = t.site(hub({"/a": page(links("/deep"))}) | {path: Reply(delay=60)})
        out = t.new_out()
        process = t.start("check", site.url(), "--out", out)
        assert until(lambda: site.hits(path), 30), f"the run reaches {path}"
        process.send_signal(signal.SIGINT)
        same(t.finish(process, out, 8).exits(130).report["meta"]["verdict"], "incomplete", "verdict")


def case_program_that_is_no_browser(t):
    fake = t.write("fake", "#!/bin/sh\necho 'libnss3.so: cannot open shared object file' >&2\nexit 127\n")
    fake.chmod(0o755)
    assert "libnss3.so" in t.check(t.site({"/": page()}).url(), "--browser", fake).exits(3).within(10).stderr


def case_full_chromium(t):
    site = t.site(hub({
        "/broken": BROKEN, "/empty": Reply("", 404), "/locked": Reply("", 401, headers={"WWW-Authenticate": "Basic"}),
        "/manual.pdf": Reply(b"%PDF-1.4", type="application/pdf"), "/dialog": scripted("alert('a'); print()"),
        "/frames": scripted("requestAnimationFrame(() => console.error('drawn'))"),
    } | FINE))
    home = t.new_out()
    r = t.check(site.url(), "--browser", shutil.which("chromium") or "google-chrome", "--block-third-party", env={"HOME": str(home)})
    r.faults({"/broken": "image/broken", "/empty": "status/http-error", "/locked": "status/http-error", "/frames": "console/error"})
    same(os.listdir(home), [], "files in HOME")
    assert "data:image/jpeg" in r.file("html"), "a screenshot"


def case_proxy_is_for_the_site_only(t):
    proxy = t.site({"http://shop.test/": page(links("/a")), "http://shop.test/a": BROKEN, "http://shop.test/og.png": png()})
    proxy.routes = {url: route.replace("@ORIGIN@@PATH@", url) if isinstance(route, str) else route for url, route in proxy.routes.items()}
    env = {"http_proxy": proxy.origin, "https_proxy": proxy.origin}
    out = t.new_out()  # Without https the browser sends no Sec-Fetch-Dest, which t.check looks for.
    t.run("check", "http://shop.test/", "--out", out, out=out, env=env).faults({"/a": "image/broken"})
    assert proxy.hits("http://shop.test/og.png"), "probes use the proxy"
    same([r.target for r in proxy.requests if "shop.test" not in r.target], [], "other requests through the proxy")
    proxy.requests.clear()
    t.check(t.site({"/": page()}).url(), env=env).exits(0)
    same(proxy.requests, [], "requests for a loopback site")


def case_remote_browser_drops_out(t):
    (one, first), (_, second) = remote_browser(t, "one"), remote_browser(t, "two")
    site = t.site(hub({f"/p{n}": page() for n in range(30)}))

    def strike(request):
        if request.path == "/p12":
            with suppress(ProcessLookupError):
                os.killpg(one.pid, signal.SIGKILL)

    site.guard = strike
    r = t.check(site.url(), "--cdp-url", first, "--cdp-url", second).exits(0).faults({})
    assert len(r.paths) == 31 and "take over" in r.stderr, r.stderr
    assert "--cdp-url" in t.check(site.url(), "--cdp-url", first).exits(3).within(10).stderr


def tls_tunnel(port):
    """Listens with TLS on a free port, passes each connection on to `port`, and returns the listener."""
    listener = _tls().wrap_socket(socket.create_server(("127.0.0.1", 0)), server_side=True)

    def pump(source, sink):
        with suppress(OSError), source, sink:
            while chunk := source.recv(65536):
                sink.sendall(chunk)

    def serve():
        while listener.fileno() != -1:
            with suppress(OSError):
                ends = listener.accept()[0], socket.create_connection(("127.0.0.1", port))
                for pair in (ends, ends[::-1]):
                    threading.Thread(target=pump, args=pair, daemon=True).start()

    threading.Thread(target=serve, daemon=True).start()
    return listener


def case_remote_browser_by_ws_and_wss(t):
    remote_browser(t, "far")
    port, path = (t.dir / "far/DevToolsActivePort").read_text().split()
    other = t.site({}, host=OTHER_HOST)
    site = t.site(hub({"/a": BROKEN, "/b": page(f'<img src="{other.url("/ok.png")}" alt="x">')}))
    with tls_tunnel(int(port)) as tunnel:
        secure = f"127.0.0.1:{tunnel.getsockname()[1]}"
        for address in (f"ws://localhost:{port}{path}", f"wss://{secure}{path}", f"https://{secure}"):
            t.check(site.url(), "--cdp-url", address, "--insecure", "--block-third-party").faults({"/a": "image/broken"})
        r = t.check(site.url(), "--cdp-url", f"wss://{secure}{path}?token=s3cret-token").exits(3)
    assert "s3cret-token" not in r.said + r.file("json"), r.said


def case_cached_assets_do_not_include_data(t):
    cached = {"Cache-Control": "max-age=3600"}
    site = t.site(hub({f"/p{n}": scripted("fetch('/api/cart').then(r => r.json())") for n in range(3)}) | {"/api/cart": data({}, headers=cached)})
    t.check(site.url(), "--tabs", 1, "--cache-assets").faults({})
    same(len(site.hits("/api/cart")), 3, "loads of cacheable data")


def case_merged_shards_keep_states_and_site_wide_rules(t):
    def build(dead_anchor):
        return {"/": page(), "/a": page(links("/b#old", *dead_anchor, "/gone")), "/b": BROKEN, "/c": page(prose_of_c if not dead_anchor else ""),
                "/moved": Reply(status=301, headers={"Location": "/b"})}

    prose_of_c = "<h2>Returns</h2><p>You can send back anything within thirty days of its arrival.</p>"
    production, preview = t.site(build(())), t.site(build(("/c#new",)))
    args = (preview.url(), "--compare", production.url(), "--urls", t.write("urls.txt", "/a\n/b\n/moved\n/c\n/gone\n"), "--ignore", "image/*")
    whole, out = t.check(*args).exits(1), t.new_out()
    files = [t.check(*args, "--shard", f"{n}/2").out / "site-check-report.json" for n in (2, 1)]
    merged = t.run("merge", *files, "--out", out, out=out).exits(1)
    merged.faults({"/a": "link/anchor-missing", "/c": "compare/section-missing"})
    for part in ("pages", "findings", "summary", "skipped"):
        same(merged.report[part], whole.report[part], part)
    assert "already" in t.run("merge", files[0], files[0], "--out", out).exits(2).stderr


def case_lasting_failures_of_parts(t):
    other = t.site({}, fallback=Reply("", 429, headers={"Retry-After": "20"}), host=OTHER_HOST)
    site = t.site(hub({
        "/down": scripted("fetch('/api/down')"),
        "/limited": scripted("fetch('/api/views')", '<img src="/nope.png" alt="x">'),
        "/their-limit": page(og_image=f'<meta property="og:image" content="{other.url("/card.png")}">'),
        "/slow-card": page(og_image='<meta property="og:image" content="@ORIGIN@/card.png">'),
        "/placeholder": page('<img src="/gone.png" alt="x">'),
        "/handshake": page(links("/locale")),
    }) | {
        "/api/down": data({}, status=503), "/api/views": data({}, status=429, headers={"Retry-After": "3600"}),
        "/card.png": Reply(b"", type="image/png", hold=True), "/gone.png": png(status=404),
        "/locale": lambda r: page() if "lang=en" in r.headers.get("cookie", "") else Reply(
            status=302, headers={"Location": "/locale", "Set-Cookie": "lang=en; Path=/"}),
    })
    r = t.check(site.url(), "--timeout", 3).exits(1).within(15)
    r.faults({"/down": "resource/failed", "/limited": "image/broken", "/placeholder": "image/broken"})
    r.has("/limited", "resource/rejected").has("/their-limit", "link/unverified").has("/slow-card", "link/unverified")
    same(r.findings("status/flaky"), [], "flaky pages")


def case_many_scripts_behind_a_fallback(t):
    site = t.site({"/": page("".join(f'<script src="/chunk{n}.js"></script>' for n in range(25)))}, fallback=page())
    same(len(t.check(site.url()).faults({"/": "resource/broken"}).findings("resource/broken")), 25, "broken scripts")


def case_reference_that_moves_to_its_twin(t):
    production = t.site({"/about": page()}, fallback=page(h1="<h1>Nothing here</h1>"))
    www = f"http://www.shop.localhost:{production.port}"
    production.guard = lambda r: None if r.headers["host"].startswith("www.") else Reply(status=301, headers={"Location": www + r.target})
    t.check(t.site({"/about": page()}).url("/about"), "--compare", f"http://shop.localhost:{production.port}").exits(0).faults({})


def case_time_runs_out_before_a_loss_is_confirmed(t):
    full = page("<h2>Returns</h2><p>You can send back anything within thirty days of its arrival.</p>")
    production = t.site({"/": fails_once(full, Reply(full, delay=60))})
    t.check(t.site({"/": page()}).url(), "--compare", production.url(), "--max-time", 5).exits(3).faults({"/": "status/unverified"})


def case_secrets_do_not_move_to_another_port(t):
    other = t.site({"/": page()}, tls=True)
    site = t.site({}, fallback=Reply(status=302, headers={"Location": other.url()}))
    t.check(site.url(), "--insecure", "--header", "X-Bypass: t0ken-value").exits(3)
    assert "t0ken-value" not in repr(other.requests)
